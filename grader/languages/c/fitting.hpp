#pragma once

// Where a snippet goes in a C or C++ program. Tokens give a first guess, and the compiler corrects it.

#include <set>

#include "toolchain/toolchain.hpp"

namespace grader {

// A unit, with the files that it includes.
struct HostUnit {
  std::string unit;
  Strings files;
  std::set<std::string> words;
  // Those that stand as if they were being declared. The compiler corrects this.
  std::set<std::string> declared;
  std::set<std::string> macros;
  bool has_main = false;
  std::vector<const Snippet*> snippets;
};

void add_words(HostUnit& host, const Submission& source, const std::string& file);
std::vector<HostUnit> hosts_in(const Submission& source, const Strings& units);

// One way to join a snippet to the program.
struct Joining {
  std::size_t host = 0;
  bool without_macros = false;
};

// The likeliest first. A student's macro may be one that the snippet needs, or may have the name of its
std::vector<Joining> ways_for(const Snippet& snippet, const std::vector<HostUnit>& hosts);

Fitting fitting_of(const Snippet& snippet, const BuildOptions& options);

// After a build that failed, chooses another way to join each snippet that was at fault. False if there is
// none.
bool refit(BuildOptions& options, const Submission& source, const Strings& units, const Built& failed);

}  // namespace grader

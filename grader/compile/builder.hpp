#pragma once

#include <condition_variable>
#include <set>

#include "compile/cache.hpp"
#include "compile/candidate.hpp"
#include "run/sandbox.hpp"

namespace grader {

struct Build {
  bool ok = false;
  std::string log;
  Program program;
  Strings notes;
  std::string beyond_reach;
  // It was built by a compiler with GCC's options, so it has debug information.
  bool debuggable = false;
  // Removes the built files when the last copy goes.
  std::shared_ptr<const fs::path> folder;
};

struct BuildOptions {
  int rand_max = INT_MAX;
  bool sanitize = false;
  bool coverage = false;
  // Optimised, which is when the compiler follows variables well enough to warn about all uninitialised ones.
  bool analyse = false;
};

// Turns candidates into programs, inside the sandbox. Any number of threads may use it.
class Builder {
 public:
  // `plain` leaves out every shortcut: the cache, precompiled headers and the faster linker.
  Builder(const Suite& suite, Sandbox& sandbox, bool cache_builds, bool plain);

  Build build(const Candidate& candidate, const BuildOptions& options);
  // The headers that the student's own files include, as the preprocessor sees them.
  Strings direct_includes(const Submission& submission);
  [[nodiscard]] const Cache* cache() const { return cache_builds_ ? &cache_ : nullptr; }

 private:
  struct Outcome {
    bool ok = false;
    bool repeatable = true;
    FileSet files;  // with the compiler's messages under an empty name
  };

  Build build_native(const Submission& submission, const BuildOptions& options);
  Build build_without_strays(const Submission& submission, const BuildOptions& options);
  Build build_by_commands(const Submission& submission);
  Outcome run_tool(const Program& tool, const FileSet& files, const Strings& wanted);
  Outcome cached(const std::string& key, const std::function<Outcome()>& make);
  Outcome compile(Program compiler, const Strings& flags, const Strings& inputs, const FileSet& files,
                  const Strings& leading, bool is_c);
  std::optional<fs::path> precompiled(const Program& compiler, const Strings& flags, const Strings& leading,
                                      bool is_c);
  Build install(const Outcome& outcome);
  const FileSet& stand_ins();

  const Suite& suite_;
  Sandbox& sandbox_;
  Cache cache_;
  bool cache_builds_;
  bool plain_;

  std::mutex mutex_;
  std::optional<FileSet> stand_ins_;
  std::set<std::string> headers_attempted_;
};

}  // namespace grader

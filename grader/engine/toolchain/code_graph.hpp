#pragma once

// Who calls whom, as a compiler or a parser tells it, boiled down to the student's own functions.

#include <set>

#include "toolchain/toolchain.hpp"

namespace grader {

struct CodeGraph {
  struct Node {
    std::string name;
    // Nothing for what is not the student's.
    std::optional<Place> place;
    int last_line = 0;
    std::set<std::string> calls;
    // What it refers to in any other way.
    std::set<std::string> mentions;
    // The program may start here.
    bool is_root = false;
  };

  std::map<std::string, Node> nodes;
};

std::vector<Function> functions_of(const CodeGraph& graph, const Build& build);

// For a language whose own parser is run by a helper. Its lines have tabs between their fields:
//   function ID NAME FILE FIRST LAST      root ID      calls ID ID      mentions ID ID
//   call NAME FILE LINE OWNER             loop WORD FILE LINE           signature TEXT
// OWNER is the file that defines what is called, "?" if that is not known, or nothing for a library.
CodeFacts facts_from_helper(const ToolRun& run, const Build& build);

// Such a helper is given the units under their numbers, as in 0.py, and says: constant NAME FILE START END
std::vector<ConstantsValue> constants_from_helper(Program helper, FileSet files, const Submission& source,
                                                  const Strings& names, Workshop& workshop);

}  // namespace grader

#include "source/ipython.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <nlohmann/json.hpp>
#include <span>
#include <utility>

#include "text/strings.hpp"

namespace grader {
namespace {

// A `%` or `!` is IPython's only where a statement starts, and not in a string or between brackets.
class StatementFinder {
 public:
  [[nodiscard]] bool is_between_statements() const { return depth_ == 0 && quote_.empty() && !goes_on_; }

  void pass(std::string_view line) {
    goes_on_ = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
      const char c = line[i];
      if (c == '\\') {
        goes_on_ = ++i == line.size();
      } else if (!quote_.empty()) {
        if (line.substr(i).starts_with(quote_)) i += std::exchange(quote_, "").size() - 1;
      } else if (c == '#') {
        break;
      } else if (c == '"' || c == '\'') {
        quote_.assign(line.substr(i).starts_with(std::string(3, c)) ? 3 : 1, c);
        i += quote_.size() - 1;
      } else if (c == '(' || c == '[' || c == '{') {
        ++depth_;
      } else if ((c == ')' || c == ']' || c == '}') && depth_ > 0) {
        --depth_;
      }
    }
    if (quote_.size() == 1 && !goes_on_) quote_.clear();
  }

 private:
  int depth_ = 0;
  std::string quote_;
  bool goes_on_ = false;
};

std::string python_literal(const std::string& text) { return nlohmann::json(text).dump(); }

// What to run in place of a line that is IPython's. Nothing for a line of Python.
std::optional<std::string> python_for(const std::string& statement) {
  static const RE2 timed(R"(([\w\s,.\[\]]+=\s*)?%time\s+(\S.*))");
  static const RE2 run(R"(%run\s+(?:-i\s+)?["']?(?:\./)?([A-Za-z_]\w*)(?:\.py|\.ipynb)?["']?\s*)");
  static const RE2 kept(R"(([\w\s,.\[\]]+=\s*)(!|%[a-zA-Z]).*)");
  static const RE2 skipped(R"([%!?].*|[\w.*]+\?\??\s*|(?:pip3?|conda) +install .*|get_ipython\(\)\..*\)\s*)");
  std::string target;
  std::string rest;
  if (RE2::FullMatch(statement, timed, &target, &rest)) return target + rest;
  if (RE2::FullMatch(statement, run, &rest)) return fmt::format("from {} import *", rest);
  if (RE2::FullMatch(statement, kept, &target, &rest)) return target + (rest == "!" ? "[]" : "None");
  return RE2::FullMatch(statement, skipped) ? std::optional<std::string>("") : std::nullopt;
}

std::string indentation_of(const std::string& line) { return line.substr(0, line.find_first_not_of(" \t")); }

void convert_lines(Strings& lines, bool is_first) {
  StatementFinder finder;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string indent = indentation_of(lines[i]);
    const std::string statement = lines[i].substr(indent.size());
    // Each cell may have its own, but a script has them only at its top.
    const bool is_late =
        !is_first && statement.starts_with("from __future__ import ") && !contains(statement, "(");
    const auto python = !finder.is_between_statements() ? std::nullopt
                        : is_late                       ? std::optional<std::string>("")
                                                        : python_for(statement);
    if (python) lines[i] = python->empty() && !indent.empty() ? indent + "pass" : indent + *python;
    finder.pass(lines[i]);
    for (bool goes_on = python && statement.ends_with('\\') && !python->ends_with('\\');
         goes_on && i + 1 < lines.size();)
      goes_on = std::exchange(lines[++i], "").ends_with('\\');
  }
}

// Jupyter finds modules in the folder where it writes files.
std::string writing_of(const Strings& magic, const std::string& text) {
  static const RE2 quotes(R"(^["']|["']$)");
  std::string name = magic.back();
  RE2::GlobalReplace(&name, quotes, "");
  return fmt::format(
      R"(__import__("io").open({}, "{}", encoding="utf-8").write({}); __import__("sys").path.append(""))",
      python_literal(name), has(magic, "-a") || has(magic, "--append") ? "a" : "w", python_literal(text));
}

}  // namespace

std::string plain_python(const std::string& cell, bool is_first) {
  Strings lines = lines_of(cell);
  const auto first = std::ranges::find_if(lines, [](const std::string& line) { return !trim(line).empty(); });
  if (first == lines.end()) return "";
  // IPython takes the first line's indentation off the whole cell.
  const std::string margin = indentation_of(*first);
  for (std::string& line : trim(*first).starts_with('#') ? std::span<std::string>() : std::span(lines)) {
    if (line.starts_with(margin)) line.erase(0, margin.size());
  }
  const Strings magic = first->starts_with("%%") ? words_of(std::exchange(*first, "")) : Strings{};
  if (magic.empty() || one_of(magic.front(), {"%%time", "%%capture", "%%prun", "%%python", "%%python3"})) {
    const bool is_muted = has(magic, "%%capture") && !has(magic, "--no-stdout") && contains(cell, "print");
    convert_lines(lines, is_first);
    if (is_muted) {
      *first = R"(__import__("sys").stdout = __import__("io").StringIO())";
      lines.emplace_back(R"(__import__("sys").stdout = __import__("sys").__stdout__)");
    }
    return join(lines, "\n") + "\n";
  }
  const std::string body = join({first + 1, lines.end()}, "\n") + "\n";
  std::ranges::fill(lines, "");
  if (one_of(magic.front(), {"%%writefile", "%%file"}) && magic.size() > 1) *first = writing_of(magic, body);
  return join(lines, "\n") + "\n";
}

}  // namespace grader

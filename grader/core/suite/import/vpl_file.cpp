#include "suite/import/vpl_file.hpp"

#include <utility>

namespace grader {
namespace {

// The letters of what stands before "=".
std::string vpl_key_of(std::string_view line) {
  std::string key = contains(line, "=") ? lower(line.substr(0, line.find('='))) : "";
  std::erase_if(key, [](char c) { return !is_letter(c); });
  return key;
}

bool has_giotes_key(std::string_view line) {
  return contains(line, "=") &&
         one_of(join(words_of(lower(line.substr(0, line.find('=')))), " "), {"case",
                                                                             "input",
                                                                             "output",
                                                                             "multiline end",
                                                                             "grade reduction",
                                                                             "fail message",
                                                                             "fail output message",
                                                                             "pass message",
                                                                             "timeout message",
                                                                             "fail exit code message",
                                                                             "final report message",
                                                                             "program to run",
                                                                             "program arguments",
                                                                             "expected exit code",
                                                                             "variation",
                                                                             "time limit",
                                                                             "case title format",
                                                                             "fail mark",
                                                                             "pass mark",
                                                                             "error mark",
                                                                             "timeout mark"});
}

// A value of several lines. It runs to its end mark, or if it has none, to a line that `ends_it`.
template <typename EndsIt>
std::string take_value(const Strings& lines, std::size_t& at, std::string line, const std::string& mark,
                       EndsIt ends_it) {
  for (std::string value;; line = lines[++at]) {
    if (!mark.empty() && contains(line, mark)) return value + line.substr(0, line.find(mark));
    value += line + "\n";
    if (at + 1 == lines.size() || (mark.empty() && ends_it(lines[at + 1]))) return value;
  }
}

VplFile as_the_default_reads(const Strings& lines) {
  VplFile file;
  VplCase current;
  bool is_in_a_case = false;
  std::map<std::string, std::string> marks;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::string key = vpl_key_of(lines[at]);
    const std::string value = lines[at].substr(lines[at].find('=') + 1);
    const auto ends_it = [&](const std::string& line) {
      const std::string next = vpl_key_of(line);
      return one_of(next, {"output", "gradereduction", "case"}) || (next == "input" && key == "output");
    };
    if (key == "case" && is_in_a_case) file.cases.push_back(std::exchange(current, {}));
    is_in_a_case = is_in_a_case || one_of(key, {"case", "input", "output", "gradereduction"});
    if (key == "input")
      current.input += take_value(lines, at, value, marks["inputend"], ends_it);
    else if (key == "output")
      current.outputs.push_back(take_value(lines, at, value, marks["outputend"], ends_it));
    else if (one_of(key, {"inputend", "outputend"}))
      marks[key] = trim(value);
    else if (one_of(key, {"case", "gradereduction", "failmessage", "programtorun", "programarguments",
                          "expectedexitcode", "variation"}))
      current.values[key] = trim(value);
    else if (contains(lines[at], "="))
      file.unread.push_back(static_cast<int>(at) + 1);
  }
  if (is_in_a_case) file.cases.push_back(current);
  return file;
}

VplFile as_giotes_reads(const Strings& lines) {
  VplFile file{.is_for_giotes = true};
  VplCase defaults;
  std::string mark;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (!has_giotes_key(lines[at])) {
      if (!trim(lines[at]).empty() && !trim(lines[at]).starts_with('#'))
        file.unread.push_back(static_cast<int>(at) + 1);
      continue;
    }
    const std::string key = vpl_key_of(lines[at]);
    std::string value = lines[at].substr(lines[at].find('=') + 1);
    if (value.starts_with(' ')) value.erase(0, 1);
    if (one_of(key, {"input", "output"}) || key.ends_with("message"))
      value = take_value(lines, at, value, std::exchange(mark, ""), has_giotes_key);
    if (key == "case") file.cases.push_back(defaults);
    VplCase& current = file.cases.empty() ? defaults : file.cases.back();
    if (key == "input")
      current.input = value.ends_with('\n') ? value : value + "\n";
    else if (key == "output")
      current.outputs.push_back(value);
    else if (key == "multilineend")
      mark = trim(value);
    else
      current.values[key == "failoutputmessage" ? "failmessage" : key] = trim(value);
  }
  return file;
}

// To the default evaluator, a key may be a line of a value, and defaults are a case that nothing passes.
bool is_unlikely_meant(const VplCase& each) {
  const auto hides_a_key = [](const std::string& value) {
    const Strings lines = lines_of(value);
    return lines.size() > 1 && std::any_of(lines.begin() + 1, lines.end(), has_giotes_key);
  };
  return hides_a_key(each.input) || std::ranges::any_of(each.outputs, hides_a_key) ||
         (!each.values.contains("case") && each.outputs.empty());
}

bool mean_the_same(const VplCase& a, const VplCase& b) {
  return a.values == b.values && a.input == b.input &&
         std::ranges::equal(a.outputs, b.outputs,
                            [](const std::string& x, const std::string& y) { return trim(x) == trim(y); });
}

}  // namespace

VplFile read_vpl_file(std::string_view text) {
  const Strings lines = lines_of(replace_all(text, "\r", ""));
  const VplFile usual = as_the_default_reads(lines);
  const VplFile newer = as_giotes_reads(lines);
  if (usual.unread.size() != newer.unread.size())
    return usual.unread.size() < newer.unread.size() ? usual : newer;
  VplFile chosen =
      !newer.cases.empty() && std::ranges::any_of(usual.cases, is_unlikely_meant) ? newer : usual;
  chosen.is_ambiguous = !std::ranges::equal(usual.cases, newer.cases, mean_the_same);
  return chosen;
}

}  // namespace grader

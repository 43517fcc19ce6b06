#include "source/notebook.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>
#include <functional>
#include <nlohmann/json.hpp>
#include <variant>

#include "source/ipython.hpp"
#include "source/python_libraries.hpp"

namespace grader {
namespace {

// The code of each cell. It is empty for one of text.
using CellsOrDamage = std::variant<Strings, NotebookDamage>;

std::optional<std::string> text_in(const nlohmann::json& source) {
  if (source.is_string()) return source.get<std::string>();
  if (!source.is_array()) return std::nullopt;
  std::string text;
  for (const nlohmann::json& line : source) {
    if (!line.is_string()) return std::nullopt;
    text += line.get<std::string>();
  }
  return text;
}

std::string kernel_language_of(const nlohmann::json& notebook) {
  for (const char* path : {"/metadata/kernelspec/language", "/metadata/language_info/name"}) {
    const nlohmann::json::json_pointer pointer(path);
    if (notebook.contains(pointer) && notebook.at(pointer).is_string())
      return lower(notebook.at(pointer).get<std::string>());
  }
  return "";
}

CellsOrDamage cells_in(const nlohmann::json& notebook) {
  if (notebook.contains("worksheets")) return NotebookDamage{1, "it is in a format from before Jupyter"};
  if (!notebook.contains("cells") || !notebook.at("cells").is_array())
    return NotebookDamage{1, "it has no list of cells, so it is not a notebook"};
  if (const std::string language = kernel_language_of(notebook);
      !language.empty() && !contains(language, "python"))
    return NotebookDamage{1, "it is a notebook for another language than Python"};
  Strings cells;
  std::size_t size = 0;
  for (const nlohmann::json& cell : notebook.at("cells")) {
    const bool is_whole = cell.contains("cell_type") && cell.at("cell_type").is_string();
    std::optional<std::string> code;
    if (is_whole && cell.at("cell_type") != "code") code = "";
    if (is_whole && !code && cell.contains("source")) code = text_in(cell.at("source"));
    if (!code) return NotebookDamage{1, fmt::format("its cell {} is damaged", cells.size() + 1)};
    size += cells.emplace_back(std::move(*code)).size();
  }
  if (size > largest_source_file / 4)
    return NotebookDamage{1, "it has over " + size_text(largest_source_file / 4) + " of code"};
  return cells;
}

CellsOrDamage parse_notebook(const std::string& bytes) {
  const std::string text = decode(bytes).text;
  if (trim(text).empty()) return NotebookDamage{1, "it is empty"};
  if (trim(text).starts_with("<!") || trim(text).starts_with("<html"))
    return NotebookDamage{1, "it is a web page, and not a notebook"};
  if (!trim(text).starts_with('{')) return NotebookDamage{1, "it is not in a notebook's format"};
  try {
    return cells_in(nlohmann::json::parse(text));
  } catch (const nlohmann::json::parse_error& error) {
    const std::size_t at = std::min(error.byte, text.size());
    return NotebookDamage{line_number(text, at - 1), contains(text, "\n<<<<<<< ")
                                                         ? "it holds the marks of a merge conflict"
                                                     : error.byte > text.size() ? "it is cut short"
                                                                                : "its JSON is damaged"};
  } catch (const nlohmann::json::exception&) {
    return NotebookDamage{1, "its JSON is damaged"};
  }
}

std::string notebook_of(const Strings& cells) {
  nlohmann::json list = nlohmann::json::array();
  for (const std::string& code : cells) {
    nlohmann::json& cell = list.emplace_back(
        nlohmann::json{{"cell_type", "raw"}, {"metadata", nlohmann::json::object()}, {"source", code}});
    if (!code.empty())
      cell.update(
          {{"cell_type", "code"}, {"execution_count", nullptr}, {"outputs", nlohmann::json::array()}});
  }
  const nlohmann::json notebook{
      {"cells", list}, {"metadata", nlohmann::json::object()}, {"nbformat", 4}, {"nbformat_minor", 4}};
  return notebook.dump(1) + "\n";
}

// The one group of `pattern` is a line's number.
std::string with_lines_by_cell(const std::string& text, const RE2& pattern, const SourceFile& file,
                               const std::function<std::string(const InCell&)>& reword) {
  std::string changed;
  std::size_t done = 0;
  for (std::array<re2::StringPiece, 2> found;
       pattern.Match(text, done, text.size(), RE2::UNANCHORED, found.data(), 2);) {
    const auto start = static_cast<std::size_t>(found[0].data() - text.data());
    const int line = parse_number<int>({found[1].data(), found[1].size()}).value_or(1);
    changed += text.substr(done, start - done);
    changed += reword(in_cell(file.cells, line));
    done = start + found[0].size();
  }
  return changed + text.substr(done);
}

}  // namespace

std::optional<SourceFile> read_notebook(const std::string& bytes) {
  static const RE2 opening(R"(\A(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\x00]*\{[\s\x00]*")", RE2::Latin1);
  if (!RE2::PartialMatch(bytes, opening)) return std::nullopt;
  const CellsOrDamage parsed = parse_notebook(bytes);
  const auto* cells = std::get_if<Strings>(&parsed);
  if (cells == nullptr) return std::nullopt;
  SourceFile file{.saved = notebook_of(*cells)};
  file.encoding = decode(file.saved).encoding;
  int line = 1;
  for (std::size_t i = 0; i < cells->size(); ++i) {
    const std::string code = replace_all(replace_all((*cells)[i], "\r\n", "\n"), "\r", "\n");
    if (trim(code).empty()) continue;
    const std::string python = plain_python(code, trim(file.text).empty());
    file.cells.push_back({static_cast<int>(i + 1), line});
    file.text += python;
    line += static_cast<int>(std::ranges::count(python, '\n'));
  }
  return file;
}

std::optional<NotebookDamage> damage_in_notebook(const std::string& bytes) {
  const CellsOrDamage parsed = parse_notebook(bytes);
  const auto* damage = std::get_if<NotebookDamage>(&parsed);
  return damage == nullptr ? std::nullopt : std::optional(*damage);
}

std::string without_outputs(const std::string& bytes) {
  const CellsOrDamage parsed = parse_notebook(bytes);
  const auto* cells = std::get_if<Strings>(&parsed);
  return cells == nullptr ? bytes : notebook_of(*cells);
}

std::string traceback_by_cell(std::string text, const Submission& submission) {
  for (const auto& [name, file] : submission.files) {
    if (file.cells.empty()) continue;
    const RE2 frame(R"(File "(?:[^"\n]*/)?)" +
                        RE2::QuoteMeta(base_name(is_notebook(name) ? script_to_run(name) : name)) +
                        R"(", line (\d+))",
                    RE2::Latin1);
    text = with_lines_by_cell(text, frame, file, [&name = name](const InCell& place) {
      return fmt::format("File \"{}\", {}", name, line_words(0, place));
    });
  }
  return text;
}

std::string message_by_cell(const std::string& text, const SourceFile& file) {
  static const RE2 mention(R"(\b(?:on|at) line (\d+))", RE2::Latin1);
  if (file.cells.empty()) return text;
  return with_lines_by_cell(text, mention, file,
                            [](const InCell& place) { return "at " + line_words(0, place); });
}

}  // namespace grader

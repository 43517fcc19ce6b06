#include "languages/c/structure.hpp"

#include "source/names.hpp"
#include "text/regex.hpp"
#include "toolchain/code_graph.hpp"
#include "toolchain/driver.hpp"
#include "toolchain/native/debug_info.hpp"

namespace grader {
namespace {

std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const bool is_octal = text[at] == '\\' && at + 3 < text.size() &&
                          std::from_chars(&text[at + 1], &text[at + 1] + 3, byte, 8).ptr == &text[at + 1] + 3;
    at += is_octal ? 3 : text[at] == '\\' && at + 1 < text.size() ? 1 : 0;
    plain += is_octal ? static_cast<char>(byte) : text[at];
  }
  return plain;
}

// Unoptimised code has a `call` or a `bl` for each call that was written.
class AssemblyReader {
 public:
  AssemblyReader(const Build& build, std::string unit, CodeGraph& graph)
      : build_(build), unit_(std::move(unit)), graph_(graph) {}

  void read(std::string_view assembly) {
    static const RE2 exported(R"((?m)^\s*\.(?:globl|global|weak)\s+([\w.$]+))", RE2::Latin1);
    std::string symbol;
    for (re2::StringPiece rest(assembly.data(), assembly.size());
         RE2::FindAndConsume(&rest, exported, &symbol);)
      exported_.insert(symbol);
    for (const std::string_view line : split(assembly, '\n')) read_line(std::string(line));
  }

 private:
  // Two units may each have a static function of one name.
  std::string id_of(const std::string& symbol) const {
    return exported_.contains(symbol) ? symbol : unit_ + ":" + symbol;
  }

  void read_line(const std::string& line) {
    static const RE2 label(R"(^([A-Za-z_$\x80-\xff][\w.$\x80-\xff]*):)", RE2::Latin1);
    static const RE2 file(R"re(^\s*\.file\s+(\d+)\s.*"((?:[^"\\]|\\.)*)")re", RE2::Latin1);
    static const RE2 location(R"(^\s*\.loc\s+(\d+)\s+(\d+))", RE2::Latin1);
    static const RE2 alias(R"(^\s*\.set\s+([\w.$]+),\s*([\w.$]+))", RE2::Latin1);
    static const RE2 instruction(R"(^\s+([a-z]\w*|\.quad|\.xword)\s+([^#]*))", RE2::Latin1);
    std::string first;
    std::string second;
    int number = 0;
    if (RE2::PartialMatch(line, label, &first)) {
      current_ = &graph_.nodes[id_of(first)];
      current_->name = plain_name(first);
      current_->is_root =
          first == "main" || first.starts_with(snippet_prefix) || first.starts_with("_GLOBAL__sub_I");
      own_file_.reset();
    } else if (RE2::PartialMatch(line, file, &first, &second)) {
      files_[first] = unescaped(second);
    } else if (RE2::PartialMatch(line, location, &first, &number)) {
      if (current_ != nullptr && number > 0) note_line(first, number);
    } else if (RE2::PartialMatch(line, alias, &first, &second)) {
      graph_.nodes[id_of(first)].calls.insert(id_of(second));
    } else if (trim(line).starts_with(".size")) {
      current_ = nullptr;
    } else if (current_ != nullptr && RE2::PartialMatch(line, instruction, &first, &second)) {
      note_operands(second, one_of(first, {"call", "callq", "bl"}) ? current_->calls : current_->mentions);
    }
  }

  void note_line(const std::string& file, int line) {
    if (!own_file_) {
      own_file_ = file;
      current_->place = build_.place_of(files_[file], line);
    }
    if (own_file_ == file) current_->last_line = std::max(current_->last_line, line);
  }

  void note_operands(const std::string& operands, std::set<std::string>& edges) const {
    static const RE2 name(R"((?:^|[^%.@\w\x80-\xff])([A-Za-z_\x80-\xff][\w.$\x80-\xff]*))", RE2::Latin1);
    std::string symbol;
    for (re2::StringPiece rest(operands); RE2::FindAndConsume(&rest, name, &symbol);)
      edges.insert({symbol, id_of(symbol)});
  }

  const Build& build_;
  std::string unit_;
  CodeGraph& graph_;
  std::set<std::string> exported_;
  std::map<std::string, std::string> files_;
  CodeGraph::Node* current_ = nullptr;
  std::optional<std::string> own_file_;
};

// The assembly starts a function at its brace, and has some that nobody wrote.
void match_with_source(CodeGraph& graph, const Build& build) {
  std::map<std::string, Tokens> files;
  for (const std::string& file : build.built.used)
    files[file] = code_of(tokenize(build.source->text_of(file)));
  for (auto& [id, node] : graph.nodes) {
    if (!node.place) continue;
    const Tokens& code = files[node.place->file];
    const std::string name =
        contains(node.name, "operator") ? "operator" : replace_all(name_in_signature(node.name), "~", "");
    bool is_written = false;
    for (std::size_t at = 0; at < code.size() && code[at].line <= node.place->line && !is_written; ++at) {
      const auto body = code[at].text == name ? body_after(code, at) : std::nullopt;
      if (!body || code[*body].line < node.place->line) continue;
      is_written = true;
      if (name == "operator")
        node.name = node.name.substr(0, node.name.find(name) + name.size()) + std::string(code[at + 1].text);
      const std::span inside = std::span(code).subspan(*body, closing(code, *body) + 1 - *body);
      node.place->line = code[start_of_declaration(code, at)].line;
      // Clang has no line for the last brace. Among directives, braces need not pair up.
      if (std::ranges::none_of(inside, &Token::in_directive)) node.last_line = inside.back().line;
    }
    // It may span its class, or the whole file.
    if (!is_written && (contains(node.name, "::") || node.name.starts_with('_'))) node.place.reset();
  }
}

// The student's own lines with their macros expanded. What a system header's macro expands to is left out.
struct Expanded {
  std::string text;
  std::vector<Place> places;
};

Expanded own_lines_in(std::string_view preprocessed, const Build& build) {
  static const RE2 marker(R"re(^# (\d+) "((?:[^"\\]|\\.)*)"(.*))re", RE2::Latin1);
  Expanded own;
  std::optional<Place> place;
  for (const std::string_view line : split(preprocessed, '\n')) {
    std::string file;
    std::string flags;
    if (int number = 0;
        line.starts_with("# ") && RE2::PartialMatch(std::string(line), marker, &number, &file, &flags)) {
      place = contains(flags, "3") ? std::nullopt : build.place_of(unescaped(file), number);
    } else if (place) {
      own.text.append(line) += '\n';
      own.places.push_back(*place);
      ++place->line;
    }
  }
  return own;
}

// `do ... while (0)` runs once, and a goto loops only if its label is above it.
std::vector<Usage> loops_in(const Expanded& own) {
  const Tokens code = statements_of(tokenize(own.text));
  std::vector<Usage> loops;
  std::set<std::size_t> tails;
  std::set<std::string_view> labels;
  int depth = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string_view word = code[at].text;
    depth += word == "{" ? 1 : word == "}" ? -1 : 0;
    if (depth == 0) labels.clear();
    if (text_at(code, at + 1) == ":") labels.insert(word);
    bool is_loop = word == "for" || (word == "while" && !tails.contains(at)) ||
                   (word == "goto" && labels.contains(text_at(code, at + 1)));
    if (word == "do") {
      const std::size_t tail = *tails.insert(statement_end(code, at + 1) + 1).first;
      is_loop = !one_of(text_at(code, tail + 2), {"0", "false"}) || text_at(code, tail + 3) != ")";
    }
    if (is_loop)
      loops.push_back({own.places.at(static_cast<std::size_t>(code[at].line - 1)), std::string(word)});
  }
  return loops;
}

}  // namespace

bool gather_structure(const Compilation& job, const Build& build, Workshop& workshop, CodeFacts& facts) {
  Program compiler = job.compiler;
  append(compiler.arguments, job.flags);
  append(compiler.arguments, job.inputs);
  append(compiler.arguments, Strings{"-S", "-save-temps", "-O0", "-g1", "-fno-lto", "-w"});
  const ToolRun run = workshop.run_tool(compiler, job.files, {});
  if (!run.ok) return false;
  CodeGraph graph;
  for (const auto& [name, text] : run.files) {
    if (job.files.contains(name)) continue;
    if (name.ends_with(".s")) AssemblyReader(build, name, graph).read(text);
    if (name.ends_with(".i") || name.ends_with(".ii"))
      append(facts.loops, loops_in(own_lines_in(text, build)));
  }
  match_with_source(graph, build);
  facts.functions = functions_of(graph, build);
  // The compiler leaves out a function that nothing uses, if it can.
  std::erase_if(facts.loops, [&](const Usage& loop) {
    return std::ranges::none_of(facts.functions,
                                [&](const Function& each) { return each.holds(loop.place); });
  });
  return !graph.nodes.empty();
}

}  // namespace grader

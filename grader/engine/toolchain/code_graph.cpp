#include "toolchain/code_graph.hpp"

#include "source/names.hpp"

namespace grader {
namespace {

using Node = CodeGraph::Node;

// The student's functions that a node leads to, through any that are not theirs.
std::vector<const Node*> own_neighbours(const CodeGraph& graph, const Node& from, bool with_mentions) {
  std::vector<const Node*> found;
  std::vector<const Node*> waiting{&from};
  std::set<const Node*> seen;
  while (!waiting.empty()) {
    std::set<std::string> next = waiting.back()->calls;
    if (with_mentions) next.insert(waiting.back()->mentions.begin(), waiting.back()->mentions.end());
    waiting.pop_back();
    for (const std::string& id : next) {
      const auto node = graph.nodes.find(id);
      if (node != graph.nodes.end() && seen.insert(&node->second).second)
        (node->second.place ? found : waiting).push_back(&node->second);
    }
  }
  return found;
}

void mark_used(std::vector<Function>& functions, std::vector<std::size_t> reached) {
  // With nothing to start from, nothing can be called unused.
  for (Function& function : functions) function.is_used = reached.empty();
  while (!reached.empty()) {
    Function& function = functions[reached.back()];
    reached.pop_back();
    if (!std::exchange(function.is_used, true)) append(reached, function.uses);
  }
}

}  // namespace

std::vector<Function> functions_of(const CodeGraph& graph, const Build& build) {
  std::vector<Function> functions;
  std::map<const Node*, std::size_t> index_of;
  std::map<std::pair<Place, std::string>, std::size_t> known;
  for (const auto& [id, node] : graph.nodes) {
    if (!node.place) continue;
    // The instances of a template are one function.
    const auto [same, is_new] = known.try_emplace({*node.place, node.name}, functions.size());
    index_of[&node] = same->second;
    if (is_new) functions.push_back({node.name, *node.place, node.last_line});
  }

  Strings named_by_snippets;
  for (const Snippet& snippet : build.options.snippets)
    append(named_by_snippets, names_in(snippet.text, build.source->language.syntax));
  std::vector<std::size_t> roots;
  for (const auto& [id, node] : graph.nodes) {
    const auto add = [&, &node = node](std::vector<std::size_t>& list, bool with_mentions) {
      for (const Node* next : own_neighbours(graph, node, with_mentions)) list.push_back(index_of.at(next));
    };
    if (!node.place && node.is_root) add(roots, true);
    if (!node.place) continue;
    add(functions[index_of.at(&node)].calls, false);
    add(functions[index_of.at(&node)].uses, true);
    if (node.is_root || (!build.built.can.lines && has(named_by_snippets, name_in_signature(node.name))))
      roots.push_back(index_of.at(&node));
  }
  mark_used(functions, roots);
  return functions;
}

CodeFacts facts_from_helper(const ToolRun& run, const Build& build) {
  if (!run.ok) return {.unavailable = {Fact::structure}};
  CodeFacts facts{.gathered = {Fact::declarations, Fact::calls, Fact::includes, Fact::structure}};
  const std::map<std::string_view, std::vector<Usage>*> lists{{"call", &facts.calls},
                                                              {"loop", &facts.loops},
                                                              {"array", &facts.arrays},
                                                              {"global", &facts.globals},
                                                              {"import", &facts.imports}};
  CodeGraph graph;
  for (const std::string& line : lines_of(run.log)) {
    const auto parts = split(line, '\t');
    const auto field = [&](std::size_t index) {
      return std::string(index < parts.size() ? parts[index] : "");
    };
    const auto place = [&](std::size_t index) {
      return build.place_of(field(index), parse_number<int>(field(index + 1)).value_or(1));
    };
    if (parts[0] == "function") {
      Node& node = graph.nodes[field(1)];
      std::tie(node.name, node.place, node.last_line) =
          std::tuple(field(2), place(3), parse_number<int>(field(5)).value_or(0));
    }
    if (parts[0] == "root") graph.nodes[field(1)].is_root = true;
    if (parts[0] == "calls") graph.nodes[field(1)].calls.insert(field(2));
    if (parts[0] == "mentions") graph.nodes[field(1)].mentions.insert(field(2));
    if (parts[0] == "signature") facts.signatures.push_back(field(1));
    if (const auto where = lists.contains(parts[0]) ? place(2) : std::nullopt)
      lists.at(parts[0])->push_back({*where, field(1),
                                     field(4) == "?" ? Usage::Owner::unknown
                                     : place(4)      ? Usage::Owner::student
                                                     : Usage::Owner::others});
  }
  facts.functions = functions_of(graph, build);
  return facts;
}

std::vector<ConstantsValue> constants_from_helper(Program helper, FileSet files, const Submission& source,
                                                  const Strings& names, Workshop& workshop) {
  for (std::size_t i = 0; i < source.units.size(); ++i)
    files[std::to_string(i) + source.language.extensions.front()] = source.text_of(source.units[i]);
  append(helper.arguments, names);
  helper.environment.emplace_back("LANG=C.UTF-8");
  const ToolRun run =
      workshop.cached(digest_of("constants", identity_of_tools(source.language, workshop), files, names),
                      [&] { return workshop.run_tool(helper, files, {"none"}); });
  std::vector<ConstantsValue> values;
  for (const std::string& line : lines_of(run.log)) {
    const auto parts = split(line, '\t');
    if (parts.size() != 5 || parts[0] != "constant") continue;
    const auto number = [&](std::size_t index) {
      return parse_number<std::size_t>(without_extension(std::string(parts[index]))).value();
    };
    values.push_back({source.units.at(number(2)), std::string(parts[1]), number(3), number(4)});
  }
  return values;
}

}  // namespace grader

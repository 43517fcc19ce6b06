#include <pugixml.hpp>
#include <sstream>

#include "report/formats/checks.hpp"
#include "report/formats/format.hpp"
#include "text/log_commands.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string junit_report(const Result& result, const Surroundings& /*around*/) {
  const auto checks = checks_of(result);
  pugi::xml_document document;
  auto suites = document.append_child("testsuites");
  auto suite = suites.append_child("testsuite");
  for (auto node : {suites, suite}) {
    node.append_attribute("name") = visible(result.suite).c_str();
    node.append_attribute("tests") = checks.size();
    node.append_attribute("failures") = std::ranges::count(checks, Check::State::failed, &Check::state);
    node.append_attribute("errors") = 0;
    node.append_attribute("skipped") = std::ranges::count(checks, Check::State::skipped, &Check::state);
  }
  for (const Check& check : checks) {
    auto node = suite.append_child("testcase");
    node.append_attribute("classname") = visible(result.suite + "." + check.group).c_str();
    node.append_attribute("name") = visible(check.name).c_str();
    if (check.source) {
      node.append_attribute("file") = visible(check.source->file).c_str();
      if (check.source->cell.cell == 0) node.append_attribute("line") = check.source->line;
    }
    if (check.state == Check::State::passed) continue;
    auto outcome = node.append_child(check.state == Check::State::failed ? "failure" : "skipped");
    outcome.append_attribute("message") = visible(check.message).c_str();
    if (check.state == Check::State::skipped) continue;
    outcome.append_attribute("type") = check.kind.c_str();
    outcome.text() = visible_lines(check.details).c_str();
  }
  auto declaration = document.prepend_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  std::ostringstream text;
  document.save(text, "  ");
  return defused(text.str(), Defuser::Escape::entity);
}

}  // namespace

Format junit_format() { return {"junit", junit_report}; }

}  // namespace grader

#include "languages/runner/reports.hpp"

#include <map>
#include <pugixml.hpp>

#include "text/regex.hpp"

namespace grader {
namespace {

// Each is an event of the kind "pass", "fail", "raise" or "skip".
using Reported = std::vector<Strings>;

Reported from_junit_xml(const std::string& report) {
  pugi::xml_document document;
  document.load_buffer(report.data(), report.size());
  Reported tests;
  for (const pugi::xpath_node& found : document.select_nodes("//testcase")) {
    const pugi::xml_node test = found.node();
    const std::string owner = test.attribute("classname").value();
    Strings& event = tests.emplace_back(
        Strings{"pass", (owner.empty() ? "" : owner + ".") + test.attribute("name").value()});
    for (const auto& [tag, kind] : {std::pair{"skipped", "skip"}, {"error", "raise"}, {"failure", "fail"}}) {
      const pugi::xml_node detail = test.child(tag);
      const std::string message = detail.attribute("message").value();
      if (!detail.empty())
        event = {kind, event[1], detail.attribute("type").as_string("an error"),
                 message.empty() ? detail.text().get() : message};
    }
  }
  return tests;
}

Reported from_tap(const std::string& report) {
  static const RE2 result(R"((not )?ok\b *(\d*) *(?:- *)?(.*?) *(?:# *((?i:skip|todo)).*)?\r?)");
  static const RE2 detail(R"((?:# *| +(?:message|error): *)(.*))");
  Reported tests;
  std::string failed;
  std::string number;
  std::string name;
  std::string directive;
  for (const std::string& line : lines_of(report)) {
    if (RE2::FullMatch(line, result, &failed, &number, &name, &directive)) {
      tests.push_back(
          {!directive.empty() ? "skip"
           : failed.empty()   ? "pass"
                              : "fail",
           name.empty() ? "test " + (number.empty() ? std::to_string(tests.size() + 1) : number) : name, "",
           ""});
    } else if (!tests.empty() && RE2::FullMatch(line, detail, &name) && tests.back()[3].size() < kilobyte) {
      tests.back()[3] += name + "\n";
    }
  }
  return tests;
}

}  // namespace

std::vector<TestEvent> events_of_report(const std::string& report) {
  const Reported tests = contains(report, "<testcase") ? from_junit_xml(report) : from_tap(report);
  std::map<std::string, const Strings*> failures;
  for (const Strings& test : tests) {
    if (test[0] != "pass") failures.emplace(test[1], &test);
  }
  std::vector<TestEvent> events;
  for (const Strings& test : tests) {
    events.push_back({{"start", test[1]}});
    if (failures.contains(test[1])) events.push_back({*failures.at(test[1])});
    events.push_back({{"end", test[1]}});
  }
  return events;
}

}  // namespace grader

#include "report/json.hpp"

#include <cmath>

#include "report/formats/format.hpp"
#include "report/word_build_errors.hpp"
#include "report/word_suspects.hpp"
#include "report/wording.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// In a notebook, the line is counted within its cell.
Json with_cell(Json json, const InCell& place) {
  if (place.cell > 0) json.update({{"cell", place.cell}, {"line", place.line}});
  return json;
}

Json source_json(const SourceLine* source) {
  if (source == nullptr) return nullptr;
  return with_cell(
      {{"file", json_text(source->file)}, {"line", source->line}, {"text", json_text(source->text)}},
      source->cell);
}

Json suspects_json(const Mistake& mistake) {
  Json list = Json::array();
  for (const Suspect& each : mistake.suspects)
    list.emplace_back(source_json(&each.source))
        .update({{"reason", json_text(reason_for(each))}, {"weak", each.is_weak()}});
  return list;
}

Json steps_json(const Mistake& mistake) {
  Json list = Json::array();
  for (const ShownStep& step : mistake.steps) {
    Json values = Json::object();
    for (const Holding& each : step.moment.variables) {
      if (each.is_changed) values[valid_utf8(each.name)] = json_text(each.value);
    }
    list.emplace_back(source_json(&step.source))
        .update({{"values", values}, {"follows_a_gap", step.moment.skipped > 0}});
  }
  return list;
}

Json fix_json(const std::optional<Fix>& fix) {
  if (!fix) return nullptr;
  return with_cell({{"file", json_text(fix->place.file)},
                    {"line", fix->place.line},
                    {"before", json_text(fix->before)},
                    {"after", json_text(fix->after)}},
                   fix->cell);
}

Json tool_json(const std::optional<Tool>& tool) {
  if (!tool) return nullptr;
  return {{"language", json_text(tool->language)},
          {"path", json_text(tool->path)},
          {"version", tool->version.empty() ? Json() : json_text(tool->version)}};
}

Json mistake_json(const Mistake& mistake, const Result& result) {
  Strings names;
  for (const std::size_t index : mistake.cases) names.push_back(result.cases[index].wanted.name);
  const Words words = word(mistake.fault);
  return {{"id", mistake.id()},
          {"title", json_text(words.title)},
          {"cause", name_of(mistake.fault.cause)},
          {"message", json_text(words.message)},
          {"source", source_json(line_at_fault(mistake))},
          {"suspects", suspects_json(mistake)},
          {"fix", fix_json(mistake.fix)},
          {"notes", json_texts(notes_of(mistake))},
          {"steps", steps_json(mistake)},
          {"example", json_text(result.cases[mistake.example].wanted.name)},
          {"cases", json_texts(names)}};
}

Json case_findings_json(const CaseStory& story) {
  Json json{{"divergence", divergence_json(story)}};
  if (story.passed()) return json;
  json["message"] = json_text(summary_of(story));
  if (story.source) json["source"] = source_json(&*story.source);
  if (!story.wanted.hint.empty()) json["hint"] = json_text(story.wanted.hint);
  if (!story.actual.errors.empty()) json["stderr"] = json_text(shorten(story.actual.errors, 2 * kilobyte));
  return json;
}

}  // namespace

Json json_text(std::string_view bytes) { return valid_utf8(bytes); }

Json json_texts(const Strings& list) {
  Json json = Json::array();
  for (const std::string& text : list) json.push_back(json_text(text));
  return json;
}

Json json_number(double value) {
  constexpr double precision = 1e6;
  const double rounded = std::round(value * precision) / precision;
  return rounded == std::floor(rounded) ? Json(static_cast<long long>(rounded)) : Json(rounded);
}

std::string dump(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

PackedJson packed(const Json& value) {
  PackedJson bytes;
  Json::to_cbor(value, bytes.cbor);
  return bytes;
}

Json unpacked(const PackedJson& value) { return Json::from_cbor(value.cbor); }

Json turns_json(std::string_view output, const std::vector<TypedLine>& typed) {
  Json turns = Json::array();
  std::size_t start = 0;
  for (const TypedLine& line : typed) {
    turns.push_back(
        {{"printed", json_text(output.substr(start, line.offset - start))}, {"typed", json_text(line.text)}});
    start = line.offset;
  }
  turns.push_back({{"printed", json_text(output.substr(start))}, {"typed", nullptr}});
  return turns;
}

Json divergence_json(const CaseStory& result) {
  if (!result.divergence) return nullptr;
  const Divergence& divergence = *result.divergence;
  Json json{{"offset", divergence.offset},
            {"line", divergence.line},
            {"column", divergence.column},
            {"expected", json_text(divergence.expected)},
            {"actual", json_text(divergence.actual)},
            {"cause", name_of(divergence.fault.cause)},
            {"source", source_json(result.source ? &*result.source : nullptr)},
            {"message", json_text(word(divergence.fault).message)}};
  if (divergence.fault.kind == Fault::Kind::file) json["file"] = json_text(divergence.fault.file.file);
  return json;
}

Json breakdown_json(const Breakdown& breakdown) {
  Json list = Json::array();
  for (const Reason& each : breakdown)
    list.push_back({{"item", json_text(each.item)},
                    {"points", json_number(each.points)},
                    {"reason", json_text(each.reason)}});
  return list;
}

void add_case_marks(Json& findings, const Case& wanted, Verdict verdict, double score) {
  Json json{{"name", json_text(wanted.name)},
            {"verdict", name_of(verdict)},
            {"score", json_number(score)},
            {"max_score", json_number(wanted.worth())},
            {"group", wanted.group.empty() ? Json() : json_text(wanted.group)}};
  if (wanted.hidden) json["hidden"] = true;
  for (const auto& field : findings.items()) json[field.key()] = std::move(field.value());
  findings = std::move(json);
}

Json findings_json(const Result& result) {
  Json json{
      {"format", results_format},
      {"suite", json_text(result.suite)},
      {"candidate", json_text(result.candidate)},
      {"toolchain", tool_json(result.tool)},
      {"score", nullptr},
      {"max_score", nullptr},
      {"breakdown", nullptr},
      {"build", {{"ok", result.all_built}, {"log", json_text(result.build_log)}, {"errors", Json::array()}}},
      {"notes", json_texts(result.notes)},
      {"rules", Json::array()},
      {"groups", Json::array()},
      {"mistakes", Json::array()},
      {"cases", Json::array()}};
  for (const BuildError& error : result.build_errors)
    json["build"]["errors"].emplace_back(source_json(&error.source))["message"] = json_text(word(error));
  if (!result.ungradable.empty()) json["notes"].push_back(json_text(result.ungradable));
  for (const RuleResult& rule : result.rules) {
    json["rules"].push_back(with_cell({{"name", rule.name},
                                       {"passed", rule.passed ? Json(*rule.passed) : Json()},
                                       {"line", rule.has_a_place() ? Json(rule.line) : Json()},
                                       {"message", json_text(rule.message)},
                                       {"file", rule.has_a_place() ? json_text(rule.file) : Json()}},
                                      rule.cell));
  }
  for (const GroupResult& group : result.groups) {
    json["groups"].push_back({{"name", json_text(group.mark.name)},
                              {"build", {{"ok", group.built}, {"log", json_text(group.build_log)}}}});
  }
  for (const Mistake& mistake : result.mistakes) json["mistakes"].push_back(mistake_json(mistake, result));
  for (const CaseStory& each : result.cases) json["cases"].push_back(case_findings_json(each));
  return json;
}

void add_marks(Json& findings, const Marks& marks, const Breakdown& breakdown) {
  findings["score"] = json_number(marks.score);
  findings["max_score"] = json_number(marks.max_score);
  findings["breakdown"] = breakdown_json(breakdown);
  for (std::size_t i = 0; i < findings["rules"].size(); ++i)
    findings["rules"][i]["deduction"] = json_number(marks.deductions.at(i));
  for (std::size_t i = 0; i < findings["groups"].size(); ++i) {
    const GroupMark& group = marks.groups.at(i);
    findings["groups"][i].update({{"score", json_number(group.score)},
                                  {"max_score", json_number(group.max_score)},
                                  {"unmet_needs", json_texts(group.unmet_needs)}});
  }
}

Json result_json(const Result& result) {
  Json json = findings_json(result);
  add_marks(json, result.marks, result.breakdown);
  for (std::size_t i = 0; i < result.cases.size(); ++i)
    add_case_marks(json["cases"][i], result.cases[i].wanted, result.cases[i].verdict,
                   result.marks.cases[i].score);
  return json;
}

Format json_format() {
  return {"json", [](const Result& result, const Surroundings&) { return dump(result_json(result)); }};
}

}  // namespace grader

#include "store/format_1.hpp"

#include <nlohmann/json.hpp>

#include "source/listing.hpp"

namespace grader {
namespace {

// Names and contents take turns, each after a line with its size.
FileSet fields_in(std::string_view body) {
  const auto take = [&] {
    const std::size_t start = body.find('\n') + 1;
    const std::string_view field =
        body.substr(start, parse_number<std::size_t>(body.substr(0, start - 1)).value_or(SIZE_MAX));
    body.remove_prefix(start + field.size());
    return std::string(field);
  };
  FileSet fields;
  while (!body.empty()) {
    const std::string name = take();
    fields[name] = take();
  }
  return fields;
}

std::string text_or_empty(const nlohmann::json& value) {
  return value.is_null() ? "" : value.get<std::string>();
}

StudentRow row_from(const nlohmann::json& summary, const nlohmann::json& result) {
  StudentRow row{.handin = {.student = summary.at("student"),
                            .full_name = summary.at("name"),
                            .attempt = text_or_empty(summary.at("attempt")),
                            .attempts = summary.at("attempts")},
                 .status = summary.at("status"),
                 .standing = {.built = summary.at("built"), .verdicts = summary.at("verdicts")},
                 .mistakes = summary.at("mistakes"),
                 .trouble = summary.at("trouble"),
                 .note = summary.at("note")};
  if (!summary.at("late").is_null()) row.late = summary.at("late").get<bool>();
  if (row.trouble.empty()) row.standing.score = summary.at("score").get<double>();
  for (const auto& each : result.at("cases")) row.standing.earned += each.at("score") > 0 ? '1' : '0';
  for (const auto& rule : result.at("rules")) {
    if (rule.at("passed") == false) row.standing.broken_rules.push_back(rule.at("name"));
  }
  return row;
}

Roll roll_from(const nlohmann::json& old) {
  Roll roll{.lms = old.at("lms"), .assignment = old.at("assignment")};
  for (const auto& student : old.at("students")) roll.handins.push_back({.student = student});
  for (const auto& each : old.at("entries"))
    roll.accounts.push_back({each.at("entry"), text_or_empty(each.at("student")), each.at("fate")});
  for (const auto& each : old.at("problems"))
    roll.problems.push_back({each.at("entry"), text_or_empty(each.at("student")), each.at("reason")});
  return roll;
}

}  // namespace

std::optional<Record> record_of_format_1(const std::string& student, std::string_view sealed) {
  const auto body = checked_body(student, sealed);
  if (!body) return std::nullopt;
  FileSet fields = fields_in(*body);
  try {
    StudentReport report{
        row_from(nlohmann::json::parse(fields["summary"]), nlohmann::json::parse(fields["result"])),
        fields["result"],
        fields["details"],
        fields["feedback"],
        {fields["listing"]}};
    if (!fields["line-comment"].empty()) report.listing.syntax = {fields["line-comment"]};
    report.row.standing.source_digest = digest_of_code(report.listing);
    return Record{.finished = std::move(report)};
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

std::optional<Manifest> manifest_of_format_1(
    std::string_view json, const std::function<std::optional<Record>(const std::string&)>& record_of) {
  try {
    const auto old = nlohmann::json::parse(json);
    Manifest manifest{.suite = {.name = old.at("suite")},
                      .max_score = old.at("max_score"),
                      .roll = roll_from(old),
                      .shard = {old.at("shard"), old.at("shards")},
                      .starter = old.at("starter"),
                      .suite_digest = old.at("suite_digest"),
                      .submissions_digest = old.at("submissions_digest")};
    for (const auto& name : old.at("cases")) manifest.suite.cases.push_back({.name = name});
    if (old.contains("upload") && !old.at("upload").is_null())
      manifest.upload = {old["upload"].at("file"), old["upload"].at("marks")};
    for (const Handin& handin : manifest.roll.handins) {
      const auto record = record_of(handin.student);
      if (record && record->finished) manifest.standings[handin.student] = record->finished->row.standing;
      // A run that was cut short may have saved a newer record, but this is the mark that was published.
      if (old.at("marks").contains(handin.student))
        manifest.standings[handin.student].score = old["marks"][handin.student].get<double>();
    }
    return manifest;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace grader

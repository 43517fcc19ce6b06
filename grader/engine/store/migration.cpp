#include "store/migration.hpp"

#include <nlohmann/json.hpp>

#include "source/listing.hpp"
#include "text/digest.hpp"
#include "text/error.hpp"

namespace grader {
namespace {

using OrderedJson = nlohmann::ordered_json;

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

// Told from the first bytes of its CBOR, a map of that one member, since a record is slow to read.
bool is_a_finished_record(std::string_view body) {
  return body.starts_with(
      "\xa1\x68"
      "finished");
}

std::optional<FinishedReports> finished_reports_in(const std::string& slot, std::string_view sealed) {
  const auto body = checked_body(slot, sealed);
  if (body && is_a_finished_record(*body)) {
    const auto record = unseal<FinishedRecord>(slot, sealed);
    return record ? std::optional(record->finished) : std::nullopt;
  }
  if (!body || body->empty() || !is_digit(body->front())) return std::nullopt;
  FileSet fields = fields_in(*body);
  try {
    FinishedReports report{
        row_from(nlohmann::json::parse(fields["summary"]), nlohmann::json::parse(fields["result"])),
        fields["result"],
        fields["details"],
        fields["feedback"],
        {fields["listing"]}};
    if (!fields["line-comment"].empty()) report.listing.syntax = {fields["line-comment"]};
    report.row.standing.source_digest = digest_of_code(report.listing);
    return report;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

std::optional<Manifest> manifest_of_format_1(const fs::path& state) {
  try {
    const auto old = nlohmann::json::parse(read_if_present(state / "manifest.json").value_or(""));
    Manifest manifest{.suite = {.name = old.at("suite")},
                      .max_score = old.at("max_score"),
                      .roll = roll_from(old),
                      .shard = {old.at("shard"), old.at("shards")},
                      .suite_digest = old.at("suite_digest"),
                      .submissions_digest = old.at("submissions_digest"),
                      .starters = {old.at("starter").get<std::string>()}};
    for (const auto& name : old.at("cases")) manifest.suite.cases.push_back({.name = name});
    if (old.contains("upload") && !old.at("upload").is_null())
      manifest.upload = {old["upload"].at("file"), old["upload"].at("marks")};
    for (const Handin& handin : manifest.roll.handins) {
      const auto sealed = read_if_present(state / "students" / digest_of(handin.student));
      if (const auto reports = finished_reports_in(handin.student, sealed.value_or("")))
        manifest.standings[handin.student] = reports->row.standing;
      // A run that was cut short may have saved a newer record, but this is the mark that was published.
      if (old.at("marks").contains(handin.student))
        manifest.standings[handin.student].score = old["marks"][handin.student].get<double>();
    }
    return manifest;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

PackedJson packed_json(const OrderedJson& value) {
  PackedJson packed;
  OrderedJson::to_cbor(value, packed.cbor);
  return packed;
}

Writeup converted(const FinishedReports& old) {
  const OrderedJson details{{"html", old.details},
                            {"blamed", OrderedJson::array()},
                            {"failures", OrderedJson::object()},
                            {"texts", OrderedJson::array()}};
  return {.listing = old.listing,
          .writings = {.result = packed_json(OrderedJson::parse(old.json)),
                       .details = packed_json(details),
                       .feedback = old.feedback},
          .settled = old.row};
}

Writeup converted(const TextWriteup& old) {
  OrderedJson result = OrderedJson::parse(old.json);
  OrderedJson& cases = result["cases"] = OrderedJson::array();
  for (const std::string& fields : lines_of(old.case_fields)) cases.push_back(OrderedJson::parse(fields));
  return {old.key,
          old.brief,
          old.listing,
          {packed_json(result), packed_json(OrderedJson::parse(old.details)), lines_of(old.summaries),
           old.feedback, old.plain_feedback}};
}

}  // namespace

std::optional<Record> record_of_any_release(const std::string& slot, std::string_view sealed) {
  const auto body = checked_body(slot, sealed);
  return !body || is_a_finished_record(*body) ? std::nullopt : unseal<Record>(slot, sealed);
}

std::optional<Writeup> writeup_of_an_earlier_release(const std::string& slot, std::string_view writeup,
                                                     std::string_view record) {
  if (const auto old = unseal<TextWriteup>(slot, writeup)) return converted(*old);
  const auto reports = finished_reports_in(slot, record);
  return reports ? std::optional(converted(*reports)) : std::nullopt;
}

std::optional<Manifest> manifest_of_any_release(const fs::path& state) {
  const auto sealed = read_if_present(state / "class");
  if (!sealed) return manifest_of_format_1(state);
  auto manifest = unseal<Manifest>("class", *sealed);
  // The search spares most a second reading.
  if (manifest && manifest->starters.empty() && contains(*sealed, "starter")) {
    const std::string joined = unseal<JoinedStarters>("class", *sealed).value_or(JoinedStarters{}).starter;
    if (!joined.empty()) manifest->starters = {joined};
  }
  return manifest;
}

void migrate_format_1(const fs::path& state, std::string_view new_marker) {
  fs::remove(state / "class");
  if (const auto manifest = manifest_of_format_1(state))
    write_atomically(state / "class", seal("class", *manifest), Mode::guarded);
  fs::rename(state / marker_of_format_1, state / new_marker);
  fs::remove(state / "manifest.json");
}

void Manifest::require_evidence(std::string_view these) const {
  if (!has_evidence())
    fail(
        "{} are from grader 1.0, which kept too little to mark them afresh; run `grader batch` on them first",
        these);
}

}  // namespace grader

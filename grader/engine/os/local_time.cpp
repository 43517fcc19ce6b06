#include "os/local_time.hpp"

#include <cctz/time_zone.h>

#include <ctime>
#include <set>

#include "text/error.hpp"
#include "text/regex.hpp"
#include "text/strings.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

// The C library's, since that is the one in which an archive's times are read.
cctz::time_zone own_zone() {
  static const cctz::time_zone zone = [] {
    cctz::time_zone local;
    cctz::load_time_zone("libc:localtime", &local);
    return local;
  }();
  return zone;
}

constexpr long long seconds_in_a_day = 86'400;

long long offset_at(long long time) {
  const auto moment = static_cast<std::time_t>(time);
  std::tm fields{};
  ::tzset();
  ::localtime_r(&moment, &fields);
  return fields.tm_gmtoff;
}

enum class Twice { first, second };

std::optional<long long> instant_of(const std::string& format, const std::string& text, Twice choice) {
  cctz::time_point<cctz::seconds> moment;
  if (!cctz::parse(format, text, cctz::utc_time_zone(), &moment)) return std::nullopt;
  const long long as_utc = moment.time_since_epoch().count();
  if (format.ends_with("%Ez")) return as_utc;
  // cctz takes any time in the C library's zone for summer time, and mktime() chooses by its previous call.
  const long long on_old_clocks = as_utc - offset_at(as_utc - seconds_in_a_day);
  const long long on_new_clocks = as_utc - offset_at(as_utc + seconds_in_a_day);
  const auto fits = [&](long long time) { return time + offset_at(time) == as_utc; };
  return fits(on_new_clocks) && (choice == Twice::second || !fits(on_old_clocks)) ? on_new_clocks
                                                                                  : on_old_clocks;
}

// The ways in which the library is to try a date.
Strings formats_for(const std::string& date) {
  static const RE2 year_first(R"(\d{4}([-/.])\d\d?[-/.]\d\d?)");
  static const RE2 year_last(R"(\d\d?([-/.])\d\d?[-/.](\d\d|\d{4}))");
  static const RE2 short_year(R"(.*\D\d\d)");
  const std::string year = RE2::FullMatch(date, short_year) ? "%y" : "%Y";
  std::string mark;
  if (RE2::FullMatch(date, year_first, &mark)) return {join({"%Y", "%m", "%d"}, mark)};
  if (!RE2::FullMatch(date, year_last, &mark))
    return {"%d %b " + year, "%d-%b-" + year, "%b %d " + year, "%a %d %b " + year, "%a %b %d " + year};
  // Nobody puts the month first and writes points.
  if (mark == ".") return {"%d.%m." + year};
  return {join({"%d", "%m", year}, mark), join({"%m", "%d", year}, mark)};
}

std::set<long long> readings_of(const std::string& text, Twice choice) {
  static const RE2 with_time(
      R"((?i)(\d+[-/.]\d+[-/.]\d+|[^:]*[a-z]{3}[^:]*\d)(?:T| +|-)(\d\d?)[-:.](\d\d)(?:[-:](\d\d))? *([ap]m)? *(Z|UTC|[-+]\d\d(?::?\d\d)?)?)");
  const std::string written = replace_all(without_variants(trim(text)), ",", "");
  std::string date = written;
  std::string hour = "23";
  std::string minute = "59";
  std::string second;
  std::string half;
  std::string offset;
  RE2::FullMatch(written, with_time, &date, &hour, &minute, &second, &half, &offset);
  const std::string time = fmt::format(" {}:{}:{}{} {}", hour, minute, second.empty() ? "59" : second, half,
                                       lower(offset) == "utc" ? "Z" : offset);
  const std::string time_format =
      fmt::format(" {} {}", half.empty() ? "%H:%M:%S" : "%I:%M:%S%p", offset.empty() ? "" : "%Ez");
  std::set<long long> readings;
  for (const std::string& format : formats_for(date)) {
    if (const auto instant = instant_of(format + time_format, date + time, choice)) readings.insert(*instant);
  }
  return readings;
}

}  // namespace

std::optional<long long> from_local_time(const std::string& text) {
  return instant_of("%Y-%m-%d %H:%M:%S", text, Twice::first);
}

std::string local_time_text(long long time) {
  return cctz::format("%Y-%m-%d %H:%M:%S", cctz::time_point<cctz::seconds>(cctz::seconds(time)), own_zone());
}

std::vector<std::pair<long long, long long>> clock_changes(long long from, long long to) {
  std::vector<std::pair<long long, long long>> changes;
  for (long long day = from; day < to; day += seconds_in_a_day) {
    long long before = day;
    long long after = day + seconds_in_a_day;
    const long long shift = offset_at(after) - offset_at(before);
    if (shift == 0) continue;
    while (after - before > 1) {
      const long long middle = before + (after - before) / 2;
      (offset_at(middle) == offset_at(day) ? before : after) = middle;
    }
    changes.emplace_back(after, shift);
  }
  return changes;
}

std::optional<long long> time_in(const std::string& text) {
  const auto readings = readings_of(text, Twice::first);
  return readings.size() == 1 ? std::optional(*readings.begin()) : std::nullopt;
}

long long parse_time(const std::string& text, const std::string& subject) {
  const auto readings = readings_of(text, Twice::second);
  if (readings.size() > 1)
    fail("{} {} could have the day or the month first; write the year first, as in 2025-03-04 23:59", subject,
         in_quotes(text));
  if (readings.empty())
    fail("{} cannot be {}; write 2025-03-04 or \"2025-03-04 23:59\", in the time zone of the LMS", subject,
         in_quotes(text));
  return *readings.begin();
}

}  // namespace grader

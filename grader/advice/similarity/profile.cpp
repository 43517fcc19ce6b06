#include "similarity/profile.hpp"

#include <functional>

#include "similarity/dead_code.hpp"
#include "text/stable_hash.hpp"

namespace grader {
namespace {

// Braces do not count, since editors move them from line to line.
void for_each_line(const Tokens& tokens, const std::function<void(Span, std::uint64_t)>& visit) {
  for (std::size_t first = 0, end = 0; first < tokens.size(); first = end) {
    std::uint64_t hash = 0;
    for (; end < tokens.size() && tokens[end].line == tokens[first].line; ++end)
      hash = one_of(tokens[end].text, {"{", "}"}) ? hash : mixed(hash, stable_hash(tokens[end].text));
    if (hash != 0) visit({first, end}, hash);
  }
}

std::vector<Fingerprint> own_fingerprints(const Listing& listing, const GivenCode& given,
                                          const Names& asked_for, Profile& profile) {
  ProgramReading program(listing);
  for (const FileReading& file : program.files) {
    for (const Definition& function : file.tree.functions) profile.functions.insert(function.name);
  }
  profile.uncalled = leave_out_dead_code(program, asked_for);
  given.leave_out_of(program);
  std::vector<Fingerprint> all = fingerprints_of(program);
  profile.is_cut_short = all.size() == most_prints;
  std::erase_if(all, [&](const Fingerprint& each) { return given.has(each.print); });
  return all;
}

}  // namespace

GivenCode::GivenCode(const Strings& texts, const Syntax& syntax) {
  for (const std::string& text : texts) {
    const Listing listing{text, syntax};
    const ProgramReading code(listing);
    for (const Fingerprint& each : fingerprints_of(code)) prints_.insert(each.print);
    for_each_line(code.files.front().tree.tokens, [&](Span, std::uint64_t hash) { lines_.insert(hash); });
  }
}

void GivenCode::leave_out_of(ProgramReading& program) const {
  for (FileReading& file : program.files) {
    for_each_line(file.tree.tokens, [&](Span line, std::uint64_t hash) {
      if (lines_.contains(hash)) file.leave_out(line);
    });
  }
}

Profile profile_of(const Listing& listing, const GivenCode& given, const Names& asked_for) {
  Profile profile;
  std::vector<Print> prints;
  for (const Fingerprint& each : own_fingerprints(listing, given, asked_for, profile))
    prints.push_back(each.print);
  std::ranges::sort(prints);
  profile.prints.assign(prints.begin(), std::unique(prints.begin(), prints.end()));
  return profile;
}

Names functions_asked_for(const std::vector<Profile>& profiles, std::size_t class_size) {
  std::map<std::string_view, std::size_t> writers;
  for (std::size_t i = 0; i < class_size; ++i) {
    for (const std::string& name : profiles[i].functions) ++writers[name];
  }
  Names names;
  for (const auto& [name, count] : writers) {
    if (count >= 3 && 2 * count > class_size) names.emplace(name);
  }
  return names;
}

std::vector<int> lines_with(const std::vector<Print>& prints, const Listing& listing, const GivenCode& given,
                            const Names& asked_for) {
  Profile unused;
  std::set<int> lines;
  for (const Fingerprint& each : own_fingerprints(listing, given, asked_for, unused)) {
    if (!std::ranges::binary_search(prints, each.print)) continue;
    // What lies between may have been left out.
    lines.insert({each.first_line, each.last_line});
  }
  return {lines.begin(), lines.end()};
}

}  // namespace grader

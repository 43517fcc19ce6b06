#include "classroom/download.hpp"

#include <map>
#include <set>

#include "source/file_kinds.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string without_extensions(const std::string& name, const Languages& languages) {
  fs::path stem = fs::path(name).stem();
  const bool doubled =
      (extension_of(name) == ".txt" || is_named_as_archive(name)) &&
      (extension_of(stem.native()) == ".tar" || language_of(languages, stem.native()) != nullptr);
  return doubled ? stem.stem() : stem;
}

// A name such as "ada.lee" may be all name, and no extension.
bool is_a_program(const std::string& name, const Entry& entry, const Spool& spool,
                  const Languages& languages) {
  if (entry.is_archive || language_of(languages, name) != nullptr) return true;
  const std::string text = entry.content ? spool.get(*entry.content) : "";
  return !one_of(extension_of(name), {".h", ".txt", ".md", ".bak"}) && contains(text, "#include") &&
         contains(text, "main");
}

Claims plain_claims(const Entries& all, const Languages& languages) {
  const Strings& names = all.names;
  // ada.cpp and ada.pdf are one student's, but two programs of one name need not be.
  std::map<std::string, std::set<std::string>> programs;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string top = names[i].substr(0, names[i].find('/'));
    if (top != names[i]) programs[top].insert(top + "/");
    if (top == names[i] && is_a_program(top, all.entries[i], all.spool, languages))
      programs[without_extensions(top, languages)].insert(top);
  }
  Claims claims;
  for (const std::string& name : names) {
    const std::size_t slash = name.find('/');
    const std::string stem = without_extensions(name, languages);
    const bool is_paperwork =
        one_of(extension_of(name), {".csv", ".tsv", ".xls", ".xlsx", ".yaml", ".yml"}) ||
        lower(stem) == "readme";
    if (name.starts_with('.') || slash == 0 || (slash == std::string::npos && is_paperwork)) {
      claims.emplace_back();
    } else if (slash != std::string::npos) {
      claims.emplace_back(Claim{.student = name.substr(0, slash), .file = name.substr(slash + 1)});
    } else {
      claims.emplace_back(
          Claim{.student = programs[stem].size() > 1 && programs[stem].contains(name) ? name : stem,
                .file = name,
                .renamed = true});
    }
  }
  return claims;
}

// With no entries yet.
std::optional<Download> as_lms(const Entries& all, const std::string& chosen) {
  const Strings& names = all.names;
  for (const Lms& lms : known_lms()) {
    if (!chosen.empty() && chosen != lms.name) continue;
    Claims claims;
    std::set<std::string> fitting;
    std::set<std::string> others;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const bool counts = !is_litter(names[i]) && stays_inside(names[i]);
      claims.push_back(lms.claim_of(names[i]));
      if (counts && (claims.back() || all.entries[i].refusal.empty()))
        (claims.back() ? fitting : others).insert(names[i].substr(0, names[i].find('/')));
    }
    if (fitting.empty() || (fitting.size() < others.size() && chosen.empty())) continue;
    lms.settle(claims, all);
    if (chosen.empty() && lms.is_doubtful != nullptr && lms.is_doubtful(claims)) continue;
    return Download{.lms = &lms, .claims = std::move(claims)};
  }
  return std::nullopt;
}

// A large class comes as several downloads, each an archive or a folder here.
struct Parts {
  std::vector<Entry> entries;
  Strings names;
  // For each entry, the name of its part.
  Strings sources;
  std::size_t count = 0;
};

Parts parts_of(const std::vector<Entry>& entries, const Strings& names) {
  Parts parts;
  std::set<std::string> tops;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::size_t slash = names[i].find('/');
    const bool is_packed = slash == std::string::npos && !entries[i].inner.empty();
    if ((is_packed || slash != std::string::npos) && !is_litter(names[i]))
      tops.insert(names[i].substr(0, slash));
    for (const Entry& inner : is_packed ? entries[i].inner : std::vector{entries[i]}) {
      parts.names.push_back(is_packed ? inner.name : names[i].substr(slash + 1));
      parts.entries.push_back(inner);
      parts.sources.push_back(is_packed ? without_extension(names[i]) : names[i].substr(0, slash));
      if (is_packed) parts.entries.back().name = entries[i].name + "/" + inner.name;
    }
  }
  parts.count = tops.size();
  return parts;
}

// The parts of one download have no student in common, so parts that have many are of several assignments. A
// few may be namesakes, or have handed in again.
bool name_assignments(Claims& claims, const Parts& parts) {
  std::map<std::string, std::set<std::string>> sources;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (const auto& claim = claims[i]; claim && claim->assignment.empty() && !claim->full_name.empty())
      sources[claim->full_name].insert(parts.sources[i]);
  }
  const auto repeated = static_cast<std::size_t>(
      std::ranges::count_if(sources, [](const auto& each) { return each.second.size() > 1; }));
  const bool are_assignments = repeated > 0 && 4 * repeated >= sources.size();
  for (std::size_t i = 0; i < claims.size(); ++i) {
    auto& claim = claims[i];
    if (claim && are_assignments) claim->assignment = parts.sources[i];
    if (claim && !are_assignments && claim->attempt.empty()) claim->part = parts.sources[i];
  }
  return are_assignments;
}

std::size_t count_students(const Claims& claims) {
  std::set<std::string> students;
  for (const auto& claim : claims) {
    if (claim && !claim->student.empty()) students.insert(claim->student);
  }
  return students.size();
}

}  // namespace

Download recognise_download(std::vector<Entry> entries, const Spool& spool, const Suite& suite,
                            const DownloadHints& hints) {
  const std::string asked = suite.first_asked();
  const std::function is_source = [&](const std::string& name) {
    return may_be_source(suite.languages, name);
  };
  const auto view = [&](const Strings& names, const std::vector<Entry>& of) {
    return Entries{names, of, spool, asked, hints.known_keys, is_source};
  };
  Strings names;
  for (const Entry& entry : entries) names.push_back(entry.name);
  // Unpacking, and packing again, both tend to put one more folder around everything.
  for (Strings inner = names;;) {
    if (auto download = as_lms(view(inner, entries), hints.lms))
      return {download->lms, std::move(entries), std::move(download->claims)};
    std::set<std::string> tops;
    std::set<std::string> children;
    for (std::string& name : inner) {
      if (is_litter(name) || !stays_inside(name)) continue;
      const std::size_t slash = name.find('/');
      tops.insert(slash == std::string::npos ? "" : name.substr(0, slash));
      name.erase(0, slash + 1);
      children.insert(name.substr(0, name.find('/')));
    }
    if (tops.size() != 1 || tops.contains("")) break;
    if (hints.is_an_archive && children.size() > 1) names = inner;
  }
  Parts parts = parts_of(entries, names);
  // A student's own folder may hold a file as an LMS named it.
  if (auto download = as_lms(view(parts.names, parts.entries), hints.lms);
      download &&
      (name_assignments(download->claims, parts) || count_students(download->claims) > parts.count))
    return {download->lms, std::move(parts.entries), std::move(download->claims)};
  Claims claims = plain_claims(view(names, entries), suite.languages);
  return {nullptr, std::move(entries), std::move(claims)};
}

std::string assignment_of(const Download& download, const std::string& path, const std::string& chosen,
                          const std::string& suite_name) {
  std::set<std::string> all;
  for (const auto& claim : download.claims) {
    if (claim && !claim->assignment.empty()) all.insert(claim->assignment);
  }
  if (chosen.empty() && all.size() < 2) return all.empty() ? "" : *all.begin();
  if (all.contains(chosen)) return chosen;
  Strings listed;
  Strings fitting;
  for (const std::string& each : all) {
    listed.push_back(in_quotes(each));
    if (letters_and_digits(each) == letters_and_digits(chosen.empty() ? suite_name : chosen))
      fitting.push_back(each);
  }
  if (fitting.size() == 1) return fitting.front();
  if (all.empty())
    fail("{}: these names do not say which assignment they are for; leave out --assignment", path);
  fail("{}: this holds work for {} {}; choose one with --assignment", path,
       all.size() == 1 ? "the assignment" : "the assignments", join(listed, " and "));
}

}  // namespace grader

#include "classroom/download.hpp"

#include <map>
#include <set>

#include "source/assemble.hpp"

namespace grader {
namespace {

std::string without_extensions(const std::string& name, const Languages& languages) {
  fs::path stem = fs::path(name).stem();
  const bool doubled =
      one_of(extension_of(name), {".txt", ".gz", ".bz2", ".xz"}) &&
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

std::optional<Download> as_lms(const Entries& all, const std::string& chosen) {
  const Strings& names = all.names;
  for (const Lms& lms : known_lms()) {
    if (!chosen.empty() && chosen != lms.name) continue;
    Download download{lms.name};
    std::set<std::string> fitting;
    std::set<std::string> others;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const bool counts = !is_litter(names[i]) && stays_inside(names[i]);
      download.claims.push_back(lms.claim_of(names[i]));
      if (counts && (download.claims.back() || all.entries[i].refusal.empty()))
        (download.claims.back() ? fitting : others).insert(names[i].substr(0, names[i].find('/')));
    }
    const bool doubtful =
        fitting.size() < others.size() || (lms.is_doubtful != nullptr && lms.is_doubtful(download.claims));
    if (fitting.empty() || (doubtful && chosen.empty())) continue;
    if (lms.settle != nullptr) lms.settle(download, all);
    return download;
  }
  return std::nullopt;
}

}  // namespace

Download recognise_download(const std::vector<Entry>& entries, const Spool& spool, const Suite& suite,
                            bool from_archive, const std::string& chosen) {
  const std::string asked = suite.first_asked();
  Strings names;
  for (const Entry& entry : entries) names.push_back(entry.name);
  // Unpacking, and packing again, both tend to put one more folder around everything.
  for (Strings inner = names;;) {
    if (auto download = as_lms({inner, entries, spool, asked}, chosen)) return std::move(*download);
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
    if (from_archive && children.size() > 1) names = inner;
  }
  return {"folder", "", plain_claims({names, entries, spool, asked}, suite.languages)};
}

}  // namespace grader

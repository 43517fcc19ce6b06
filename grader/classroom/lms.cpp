#include "classroom/lms.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <set>

#include "source/submission.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

using Claims = std::vector<std::optional<Claim>>;

std::optional<Claim> moodle_claim(const std::string& name) {
  static const RE2 pattern(R"((?s)([^/]*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_?/|_)(.*))");
  Claim claim;
  if (!RE2::FullMatch(name, pattern, &claim.full_name, &claim.student, &claim.file)) return std::nullopt;
  if (claim.student.empty()) claim.student = claim.full_name;
  return claim;
}

std::optional<Claim> canvas_claim(const std::string& name) {
  static const RE2 anonymous(R"((?s)(LATE_|late_)?anon_([A-Za-z0-9]+)_(\d{1,18})_(.+))");
  static const RE2 upload(R"((?s)([^/A-Z ]*?)(_LATE|_late)?_(\d+)_(\d{1,18})_(.+))");
  static const RE2 typed(R"(([^/A-Z ]*?)(_LATE|_late)?_(\d+)_((?:text|link)\.html))");
  Claim claim;
  std::string late;
  if (!RE2::FullMatch(name, anonymous, &late, &claim.student, &claim.upload, &claim.file) &&
      !RE2::FullMatch(name, upload, &claim.full_name, &late, &claim.student, &claim.upload, &claim.file) &&
      !RE2::FullMatch(name, typed, &claim.full_name, &late, &claim.student, &claim.file)) {
    return std::nullopt;
  }
  claim.late = !late.empty();
  return claim;
}

// For now `student` is "<title>_<user>": either part may hold underscores, so the receipts must settle it.
std::optional<Claim> blackboard_claim(const std::string& name) {
  static const RE2 pattern(R"((?s)([^/]*?)_[^_/]+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(\.txt$|_.*))");
  Claim claim;
  std::string time;
  if (!RE2::FullMatch(name, pattern, &claim.student, &claim.attempt, &time, &claim.file)) return std::nullopt;
  claim.attempt += " " + replace_all(time, "-", ":");
  claim.is_receipt = claim.file == ".txt";
  claim.file.erase(0, 1);
  return claim;
}

std::string value_of(std::string_view line) { return std::string(trim(line.substr(line.find(':') + 1))); }

struct Receipt {
  std::string user;
  std::string full_name;
  std::string title;
  std::map<std::string, std::string> original_names;
};

// Labels are translated, and the student can imitate them in the text boxes, so only positions are trusted.
Receipt read_receipt(const std::string& bytes) {
  const Strings lines = lines_of(composed(valid_utf8(decode_text(bytes).text)));
  Receipt receipt;
  if (lines.size() < 2) return receipt;
  receipt.user = receipt.full_name = value_of(lines[0]);
  if (const std::size_t open = receipt.user.rfind('(');
      open != std::string::npos && receipt.user.ends_with(')')) {
    receipt.full_name = trim(std::string_view(receipt.user).substr(0, open));
    receipt.user = receipt.user.substr(open + 1, receipt.user.size() - open - 2);
  }
  receipt.title = value_of(lines[1]);
  for (std::size_t i = 2; i + 1 < lines.size(); ++i) {
    if (lines[i].starts_with('\t') && lines[i + 1].starts_with('\t'))
      receipt.original_names[value_of(lines[i + 1])] = value_of(lines[i]);
  }
  return receipt;
}

// The longest start, ending in an underscore, that all of these share.
std::string shared_title(const std::set<std::string>& prefixes) {
  const std::string& first = *prefixes.begin();
  const auto same =
      static_cast<std::size_t>(std::ranges::mismatch(first, *prefixes.rbegin()).in1 - first.begin());
  return first.substr(0, first.substr(0, same).rfind('_') + 1);
}

void settle_blackboard(Download& download, const Strings& names, const std::vector<Entry>& entries,
                       const Spool& spool) {
  std::map<std::pair<std::string, std::string>, Receipt> receipts;
  std::map<std::string, const Receipt*> owners;
  std::set<std::string> prefixes;
  std::set<std::string, std::greater<>> titles;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& claim = download.claims[i];
    if (!claim) continue;
    prefixes.insert(claim->student);
    if (!claim->is_receipt || !entries[i].content) continue;
    const Receipt& receipt = receipts[{claim->student, claim->attempt}] =
        read_receipt(spool.get(*entries[i].content));
    if (claim->student.ends_with("_" + receipt.user)) {
      owners[claim->student] = &receipt;
      titles.insert(claim->student.substr(0, claim->student.size() - receipt.user.size()));
    } else if (claim->student.starts_with(receipt.title + "_")) {
      titles.insert(receipt.title + "_");
    }
  }
  if (titles.empty()) titles.insert(shared_title(prefixes));
  download.assignment = titles.begin()->substr(0, titles.begin()->size() - 1);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    auto& claim = download.claims[i];
    if (!claim) continue;
    const auto& originals = receipts[{claim->student, claim->attempt}].original_names;
    if (const auto found = originals.find(names[i]); found != originals.end()) {
      const std::string original = base_name(replace_all(found->second, "\\", "/"));
      if (stays_inside(original) && original != ".") claim->file = original;
    }
    const auto title = std::ranges::find_if(
        titles, [&](const std::string& each) { return claim->student.starts_with(each); });
    if (const auto owner = owners.find(claim->student); owner != owners.end()) {
      claim->student = owner->second->user;
      claim->full_name = owner->second->full_name;
    } else if (title != titles.end()) {
      claim->student.erase(0, title->size());
    }
  }
}

std::string without_extensions(const std::string& name) {
  fs::path stem = fs::path(name).stem();
  const bool doubled =
      one_of(extension_of(name), {".txt", ".gz", ".bz2", ".xz"}) &&
      (extension_of(stem.native()) == ".tar" || language_of(bundled_languages(), stem.native()) != nullptr);
  return doubled ? stem.stem() : stem;
}

// A name such as "ada.lee" may be all name, and no extension.
bool is_a_program(const std::string& name, const Entry& entry, const Spool& spool) {
  if (entry.is_archive || language_of(bundled_languages(), name) != nullptr) return true;
  const std::string text = entry.content ? spool.get(*entry.content) : "";
  return !one_of(extension_of(name), {".h", ".txt", ".md", ".bak"}) && contains(text, "#include") &&
         contains(text, "main");
}

Claims plain_claims(const Strings& names, const std::vector<Entry>& entries, const Spool& spool) {
  // alice.cpp and alice.pdf are one student's; alice.cpp and alice.py need not be.
  std::map<std::string, std::set<std::string>> programs;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string top = names[i].substr(0, names[i].find('/'));
    if (top != names[i]) programs[top].insert(top + "/");
    if (top == names[i] && is_a_program(top, entries[i], spool))
      programs[without_extensions(top)].insert(top);
  }
  Claims claims;
  for (const std::string& name : names) {
    const std::size_t slash = name.find('/');
    const std::string stem = without_extensions(name);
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

// Names such as "lab_2_900001_a.cpp" fit Canvas's pattern too, but would make several students into one.
bool merges_students(const Claims& claims) {
  std::map<std::string, std::set<std::string>> names;
  std::set<std::string> files;
  std::size_t count = 0;
  for (const auto& claim : claims) {
    if (!claim) continue;
    names[claim->student].insert(claim->full_name);
    files.insert(claim->file);
    ++count;
  }
  const auto shared = std::ranges::count_if(names, [](const auto& user) { return user.second.size() > 1; });
  constexpr std::size_t most_uploads_of_one_file = 2;
  return 2 * static_cast<std::size_t>(shared) >= names.size() ||
         (names.size() == 1 && files.size() == 1 && count > most_uploads_of_one_file);
}

std::optional<Download> as_lms(const Strings& names, const std::vector<Entry>& entries, const Spool& spool,
                               const std::string& chosen) {
  for (const auto& [lms, claim_of] :
       {std::pair{"moodle", &moodle_claim}, std::pair{"blackboard", &blackboard_claim},
        std::pair{"canvas", &canvas_claim}}) {
    if (!chosen.empty() && chosen != lms) continue;
    Download download{lms, "", {}};
    std::set<std::string> fitting;
    std::set<std::string> others;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const bool counts = !is_litter(names[i]) && stays_inside(names[i]);
      download.claims.push_back(claim_of(names[i]));
      if (counts && (download.claims.back() || entries[i].refusal.empty()))
        (download.claims.back() ? fitting : others).insert(names[i].substr(0, names[i].find('/')));
    }
    const bool doubtful =
        fitting.size() < others.size() || (download.lms == "canvas" && merges_students(download.claims));
    if (fitting.empty() || (doubtful && chosen.empty())) continue;
    if (download.lms == "blackboard") settle_blackboard(download, names, entries, spool);
    return download;
  }
  return std::nullopt;
}

}  // namespace

Download recognise_download(const std::vector<Entry>& entries, const Spool& spool, bool from_archive,
                            const std::string& chosen) {
  Strings names;
  for (const Entry& entry : entries) names.push_back(entry.name);
  // Unpacking, and packing again, both tend to put one more folder around everything.
  for (Strings inner = names;;) {
    if (auto download = as_lms(inner, entries, spool, chosen)) return std::move(*download);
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
  return {"folder", "", plain_claims(names, entries, spool)};
}

}  // namespace grader

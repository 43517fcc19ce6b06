#include "rules/rules.hpp"

#include <fmt/format.h>

#include "compile/debug_info.hpp"
#include "rules/comments.hpp"
#include "rules/header.hpp"
#include "support/unicode.hpp"

namespace grader {
namespace {

struct Finding {
  std::optional<bool> passed = true;
  Place place;
  std::string message;
};

Finding broken(Place place, std::string message) { return {false, std::move(place), std::move(message)}; }
Finding not_checked(std::string_view reason) {
  return {std::nullopt, {}, fmt::format("Not checked: {}.", reason)};
}

std::optional<Usage> earliest(const std::vector<Usage>& usages) {
  if (usages.empty()) return std::nullopt;
  return *std::ranges::min_element(usages, {}, &Usage::place);
}

bool is_called(const std::string& function, const std::string& wanted) {
  // What compile/adapt.cpp makes of a wait for a key.
  if (function == "grader_any_key") return one_of(wanted, {"getch", "_getch"});
  return function == wanted || function.ends_with("::" + wanted) || "std::" + function == wanted;
}

// <cmath> and <math.h> are one header.
std::string canonical_header(std::string name) {
  std::erase_if(name, [](char c) { return c == '<' || c == '>' || c == '"'; });
  const bool from_c =
      one_of(name, {"cassert", "cctype", "cerrno", "cfloat", "climits", "cmath", "csignal", "cstdarg",
                    "cstddef", "cstdint", "cstdio", "cstdlib", "cstring", "ctime"});
  return from_c ? name.substr(1) + ".h" : lower(name);
}

class Inspector {
 public:
  Inspector(const Suite& suite, const Submission& submission, const Build& build, Builder& builder)
      : suite_(suite), submission_(submission), build_(build), builder_(builder) {}

  Finding check(const Rule& rule) {
    if (rule.name == "file-name") return file_name();
    if (rule.name == "header") return header();
    if (rule.name == "comments") return comments(rule);
    if (!build_.ok) return not_checked("the program did not build");
    if (rule.name == "no-warnings") return no_warnings();
    if (!build_.debuggable)
      return not_checked("this rule is for C and C++ built by the grader's own compiler command");
    if (rule.name.ends_with("-include")) return includes(rule);
    if (!debug_) debug_.emplace(build_.program.executable, submission_);
    if (!debug_->is_present()) return not_checked("the suite's flags leave out debug information");
    if (rule.name == "no-arrays") return no_arrays();
    if (rule.name == "no-goto") return no_goto();
    if (rule.name == "no-globals") return no_globals();
    return calls(rule);
  }

 private:
  const Tokens& tokens(const std::string& file) {
    auto [entry, fresh] = sources_.try_emplace(file);
    auto& [text, found] = entry->second;
    if (fresh) found = tokenize(text = submission_.text_of(file), submission_.language.line_comment);
    return found;
  }

  template <typename Predicate>
  std::optional<Place> find_token(Predicate wanted) {
    for (const auto& [file, bytes] : submission_.files) {
      for (const Token& token : tokens(file)) {
        if (!token.disabled && wanted(token)) return Place{file, token.line};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Finding file_name() const {
    std::string asked = suite_.submission;
    // The name is asked for in one language, and the suite may take others.
    if (!has(submission_.language.extensions, extension_of(asked)) &&
        language_of(suite_.languages, asked) != nullptr) {
      asked = fs::path(asked).replace_extension(submission_.language.extensions.front());
    }
    // A translated name may follow the other language's own custom, as Hilo.java does.
    const auto as_asked = [&](const std::string& unit) {
      return asked == suite_.submission ? base_name(unit) == asked : lower(base_name(unit)) == lower(asked);
    };
    if (std::ranges::any_of(submission_.units, as_asked)) return {};
    if (submission_.renamed) return not_checked("the file is named after its student");
    return broken({submission_.main(), 1},
                  fmt::format("The file is called {}; rename it to {}.",
                              in_quotes(base_name(submission_.main())), in_quotes(asked)));
  }

  Finding header() {
    const Strings missing = missing_from_header(comments_at_top(tokens(submission_.main())));
    if (missing.empty()) return {};
    const std::string list =
        missing.size() == 3 ? "name, student ID and e-mail address" : join(missing, " and ");
    return broken(
        {submission_.main(), 1},
        fmt::format("Add your {} in a comment at the top of the file, after a label such as \"{}:\".", list,
                    missing.front() == "name"         ? "Name"
                    : missing.front() == "student ID" ? "Student ID"
                                                      : "E-mail"));
  }

  Finding comments(const Rule& rule) {
    std::size_t count = 0;
    for (const auto& [file, bytes] : submission_.files) count += count_comments(tokens(file));
    if (count >= rule.least) return {};
    return broken({submission_.main(), 1},
                  fmt::format("Explain your code with at least {} besides the header; it has {}.",
                              plural(rule.least, "comment"), count));
  }

  [[nodiscard]] Finding no_warnings() const {
    const auto warnings = diagnostics_in(build_.log, "warning");
    if (warnings.empty()) return {};
    const auto own = std::ranges::find_if(
        warnings, [&](const Diagnostic& warning) { return own_file(submission_, warning.file).has_value(); });
    const Diagnostic& first = own == warnings.end() ? warnings.front() : *own;
    return broken({own_file(submission_, first.file).value_or(submission_.main()),
                   own == warnings.end() ? 1 : first.line},
                  fmt::format("The compiler gives {}{}: {}", plural(warnings.size(), "warning"),
                              warnings.size() > 1 ? ", the first" : "", first.text));
  }

  Finding no_arrays() {
    std::vector<Usage> arrays = debug_->declarations().arrays;
    for (const Usage& call : debug_->calls()) {
      if (call.name == "operator new[]") arrays.push_back({call.place, "new[]"});
      if (call.name.starts_with("std::vector::") || call.name.starts_with("std::array::"))
        arrays.push_back({call.place, call.name.substr(0, call.name.rfind("::"))});
    }
    const auto first = earliest(arrays);
    return first ? broken(first->place,
                          fmt::format("Arrays are not allowed in this task, and `{}` is one.", first->name))
                 : Finding{};
  }

  Finding no_goto() {
    const auto place = find_token([](const Token& token) { return token.text == "goto"; });
    if (!place || debug_->declarations().labels.empty()) return {};
    return broken(*place, "goto is not allowed in this task; use a loop or a function.");
  }

  Finding no_globals() {
    const auto first = earliest(debug_->declarations().globals);
    return first
               ? broken(first->place,
                        fmt::format("`{}` is a global variable; declare it inside a function and pass it on.",
                                    first->name))
               : Finding{};
  }

  Finding calls(const Rule& rule) {
    const std::vector<Usage> all = debug_->calls();
    for (const std::string& wanted : rule.subjects) {
      std::vector<Usage> found;
      std::ranges::copy_if(all, std::back_inserter(found),
                           [&](const Usage& call) { return is_called(call.name, wanted); });
      const auto first = earliest(found);
      if (rule.name == "forbid-call" && first)
        return broken(first->place, fmt::format("Calling {}() is not allowed in this task.", wanted));
      if (rule.name == "require-call" && !first)
        return broken({submission_.main(), 1}, fmt::format("This task asks you to call {}().", wanted));
    }
    return {};
  }

  Finding includes(const Rule& rule) {
    Strings included = builder_.direct_includes(submission_);
    std::ranges::transform(included, included.begin(), canonical_header);
    for (const std::string& wanted : rule.subjects) {
      const std::string name = canonical_header(wanted);
      if (has(included, name) == (rule.name == "require-include")) continue;
      if (rule.name == "require-include")
        return broken({submission_.main(), 1}, fmt::format("This task asks you to include {}.", wanted));
      const auto place = find_token([&](const Token& token) {
        return token.kind == Token::Kind::header && canonical_header(header_name(token)) == name;
      });
      return broken(place.value_or(Place{submission_.main(), 1}),
                    fmt::format("Including {} is not allowed in this task.", wanted));
    }
    return {};
  }

  const Suite& suite_;
  const Submission& submission_;
  const Build& build_;
  Builder& builder_;
  std::optional<DebugInfo> debug_;
  std::map<std::string, std::pair<std::string, Tokens>> sources_;
};

}  // namespace

std::vector<Diagnostic> diagnostics_in(std::string_view log, std::string_view kind) {
  std::vector<Diagnostic> found;
  for (const std::string& line : lines_of(log)) {
    // The quoted source is indented, and may say anything.
    std::size_t at = line.starts_with(' ') ? std::string::npos : lower(line).find(fmt::format("{}: ", kind));
    const std::size_t colon = line.find(':');
    if (at == std::string::npos || colon > at || line.starts_with("cc1")) continue;
    const auto parts = split(std::string_view(line).substr(colon + 1), ':');
    found.push_back({line.substr(0, colon), parse_number<int>(parts.front()).value_or(1),
                     line.substr(at + kind.size() + 2)});
  }
  return found;
}

std::vector<RuleResult> check_rules(const Suite& suite, const Candidate& candidate, const Build& build,
                                    Builder& builder) {
  const Submission* submission = candidate.submission();
  std::optional<Inspector> inspector;
  if (submission != nullptr) inspector.emplace(suite, *submission, build, builder);
  std::vector<RuleResult> results;
  for (const Rule& rule : suite.rules) {
    const Finding finding = inspector ? inspector->check(rule) : not_checked("it needs the source");
    RuleResult result{rule.name, finding.passed, {}, finding.place.line, finding.message, 0};
    if (result.is_broken()) {
      result.file = submission->shown(finding.place.file);
      result.deduction = rule.deduction;
    }
    results.push_back(std::move(result));
  }
  return results;
}

}  // namespace grader

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "suite/import/kattis_package.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

Comparison comparison_for(const Strings& flags) {
  Comparison comparison;
  comparison.ignore.letter_case = !has(flags, "case_sensitive");
  comparison.ignore.space_amount = !has(flags, "space_change_sensitive");
  for (std::size_t i = 0; i + 1 < flags.size(); ++i) {
    const auto amount = parse_number<double>(flags[i + 1]);
    if (!flags[i].starts_with("float_") || !amount) continue;
    Tolerance tolerance = comparison.tolerance.value_or(Tolerance{});
    if (flags[i] != "float_relative_tolerance") tolerance.absolute = *amount;
    if (flags[i] != "float_absolute_tolerance") tolerance.relative = *amount;
    comparison.tolerance = tolerance;
  }
  return comparison;
}

// What a case takes from the folders above it, unless it says otherwise.
struct KattisSettings {
  Strings flags;
  Strings args;
  bool full_feedback = false;
};

class KattisImporter {
 public:
  explicit KattisImporter(const ImportSource& source)
      : source_(source), package_(kattis_package_at(source)), validator_(package_.validator()) {}

  Import run() && {
    for (const char* kind : {"multi-pass", "submit-answer"}) {
      if (package_.is(kind))
        fail("{}:1: a {} problem cannot be imported, since its cases are not single runs of a program",
             source_.path, kind);
    }
    if (package_.is("interactive")) seat_the_validator();
    add_folder("", {});
    score_as_kattis_does(package_, import_);
    name_the_rest();
    return std::move(import_);
  }

 private:
  // A bridge is a player that starts the package's validator, and passes lines between it and the program.
  void seat_the_validator() {
    Strings sources;
    for (const auto& [name, bytes] : validator_) {
      if (one_of(extension_of(name), {".py", ".c", ".cc", ".cpp", ".cxx"})) sources.push_back(name);
    }
    const bool is_python = !sources.empty() && extension_of(sources.front()) == ".py";
    const auto main = std::ranges::find_if(sources, [](const std::string& name) {
      return one_of(base_name(name), {"main.py", "__main__.py"});
    });
    if (sources.empty() || (is_python && sources.size() > 1 && main == sources.end()))
      fail(
          "{}:1: this problem is interactive, and needs an output validator in C or C++, or in Python with "
          "one file or a main.py; or write a player for it",
          source_.path);
    const std::string start = main == sources.end() ? sources.front() : *main;
    const std::string home = folder_of(start);
    for (const auto& [name, bytes] : validator_) {
      if (name.starts_with(home)) import_.files[joined_path("judge", name.substr(home.size()))] = bytes;
    }
    const std::string bridge = "judge/kattis_bridge" + extension_of(start);
    import_.files[bridge] = package_.files.read(
        joined_path(source_.options.bridges, is_python ? "kattis_bridge.py" : "kattis_bridge.c"));
    validator_main_ = base_name(start);
    player_ = {is_python ? bridge : joined_path("judge", validator_main_), "judge"};
    import_.lose(
        "The problem is interactive, so its validator, now in judge/, plays each case. It passes or fails a "
        "case, with no score of its own; and a program may wait for more at the end, and need not flush its "
        "output.");
  }

  KattisSettings changed_by(const Node& map, KattisSettings settings) {
    import_.name_unknown_keys(map, {"args",
                                    "hint",
                                    "description",
                                    "full_feedback",
                                    "output_validator_args",
                                    "output_validator_flags",
                                    "input_validator_args",
                                    "input_validator_flags",
                                    "input_visualizer_args",
                                    "output_visualizer_args",
                                    "static_validator_args",
                                    "static_validation_score",
                                    "max_score",
                                    "score_aggregation",
                                    "require_pass",
                                    "scoring",
                                    "on_reject",
                                    "grading",
                                    "grader_flags",
                                    "accept_score",
                                    "reject_score",
                                    "range"});
    for (const char* key : {"output_validator_flags", "output_validator_args"}) {
      if (map.find(key) != nullptr) settings.flags = words_at(map, key);
    }
    if (const Node* args = map.find("args")) settings.args = args->as_strings();
    if (const Node* full = map.find("full_feedback")) settings.full_feedback = full->as_bool();
    return settings;
  }

  void add_folder(const std::string& group, const KattisSettings& above) {
    const KattisSettings settings = changed_by(package_.settings_of(group), above);
    const Files& files = package_.files;
    for (const std::string& path :
         files.list(group.empty() ? package_.data : joined_path(package_.data, group)).value_or(Strings{})) {
      const std::string name = path.substr(package_.data.size() + 1);
      // These test the validators.
      const bool holds_no_cases =
          group.empty() && (name.starts_with("invalid_") || name.starts_with("valid_"));
      if (base_name(path).starts_with('.') || path.ends_with(".files") || holds_no_cases) continue;
      if (files.list(path) && files.find(path) == path)
        add_folder(name, settings);
      else if (files.list(path))
        import_.lose(fmt::format("{} was left out: it is a link to a folder.", name));
      else if (path.ends_with(".interaction"))
        import_.lose(fmt::format("{} was left out: it is only for display.", name));
      else if (path.ends_with(".in"))
        add_case(without_extension(name), without_extension(path), settings);
    }
  }

  void add_case(const std::string& name, const std::string& stem, const KattisSettings& above) {
    const Files& files = package_.files;
    const bool has_answer = files.find(stem + ".ans").has_value();
    if (!has_answer && player_.empty())
      return import_.lose(fmt::format("{}.in was left out: it has no .ans file.", name));
    const Node own = yaml_if_any(stem + ".yaml", files);
    const KattisSettings settings = changed_by(own, above);
    Strings flags = words_at(package_.problem, "validator_flags");
    append(flags, settings.flags);
    const std::string input = files.read(stem + ".in");
    const std::string answer = has_answer ? files.read(stem + ".ans") : "";
    Case& added = import_.add(name, player_.empty() ? lines_of(input) : Strings{});
    added.hidden = name.starts_with("secret/") && !settings.full_feedback;
    added.hint = trim(own.find("hint") != nullptr  ? own.find("hint")->text
                      : files.find(stem + ".hint") ? files.read(stem + ".hint")
                                                   : "");
    added.conditions = {
        .limits = limits_for(answer), .args = settings.args, .files = files_under(stem + ".files", files)};
    if (!player_.empty()) {
      std::tie(added.form, added.player) = std::pair(Case::Form::played, player_);
      added.with = nlohmann::json{{"validator", validator_main_},
                                  {"input", valid_utf8(input)},
                                  {"answer", valid_utf8(answer)},
                                  {"args", valid_utf8(join(flags, " "))}}
                       .dump();
      return;
    }
    if (!input.empty() && !input.ends_with('\n')) added.exact_input = input;
    added.comparison = comparison_for(flags);
    added.expected.output = answer;
    if (added.comparison.ignore.letter_case && !std::ranges::all_of(answer, is_ascii))
      import_.lose("Letter case is ignored in every alphabet here; Kattis ignores it only from A to Z.");
    added.exit_code = 0;
    for (const std::string& flag : flags) {
      if (!parse_number<double>(flag) &&
          !one_of(flag, {"case_sensitive", "space_change_sensitive", "float_tolerance",
                         "float_absolute_tolerance", "float_relative_tolerance"}))
        import_.lose(fmt::format("The validator flag {} is unknown, and was passed over.", in_quotes(flag)));
    }
  }

  [[nodiscard]] Limits limits_for(const std::string& answer) const {
    Limits limits{.output = (2 * answer.size() / megabyte + 1) * megabyte};
    const Node* given = package_.problem.find("limits");
    if (given == nullptr) return limits;
    const auto bytes = [](double mebibytes, double most) {
      return static_cast<std::size_t>(std::clamp(mebibytes, 1.0, most)) * megabyte;
    };
    if (const auto seconds = number_at(*given, "time_limit"))
      limits.time = static_cast<Milliseconds>(std::clamp(*seconds, 0.001, 3600.0) * 1000);
    if (const auto memory = number_at(*given, "memory")) limits.memory = bytes(*memory, 65536);
    if (const auto output = number_at(*given, "output")) limits.output = bytes(*output, 1024);
    return limits;
  }

  void name_the_rest() {
    const Node& problem = package_.problem;
    if (!validator_.empty() && player_.empty())
      import_.lose(
          "The package's own output validator is not kept: output is compared with the .ans file, word by "
          "word. A right answer in another form will fail.");
    if (problem.kind == Node::Kind::empty) return;
    import_.name_unknown_keys(problem, {"problem_format_version",
                                        "type",
                                        "name",
                                        "uuid",
                                        "version",
                                        "author",
                                        "credits",
                                        "source",
                                        "source_url",
                                        "license",
                                        "rights_owner",
                                        "embargo_until",
                                        "keywords",
                                        "limits",
                                        "validation",
                                        "validator_flags",
                                        "scoring",
                                        "grading",
                                        "languages",
                                        "allow_file_writing",
                                        "constants"});
    const Node* limits = problem.find("limits");
    if (limits != nullptr)
      import_.name_unknown_keys(
          *limits, {"time_limit", "memory", "output", "time_multipliers", "time_multiplier",
                    "time_safety_margin", "time_resolution", "code", "compilation_time", "compilation_memory",
                    "validation_time", "validation_memory", "validation_output"});
    if (limits == nullptr || limits->find("time_limit") == nullptr)
      import_.lose(
          fmt::format("Kattis works out the time limit from the sample solutions; here it is {}, or what you "
                      "set under `limits:`.",
                      duration_text(Limits{}.time)));
    for (const char* key : {"languages", "constants"}) {
      if (problem.find(key) != nullptr) import_.lose(fmt::format("`{}` in problem.yaml is not kept.", key));
    }
    for (const char* folder : {"include", "static_validator", "graders"}) {
      if (package_.files.find(joined_path(package_.folder, folder)))
        import_.lose(fmt::format("The folder {}/ is not kept.", folder));
    }
  }

  const ImportSource& source_;
  KattisPackage package_;
  FileSet validator_;
  std::string validator_main_;
  Strings player_;
  Import import_{"Kattis"};
};

}  // namespace

Importer kattis_importer() {
  const auto recognises = [](const ImportSource& source) {
    return source.is_folder || base_name(source.path) == "problem.yaml";
  };
  return {"a folder of .in and .ans files", {}, recognises, [](const ImportSource& source) {
            return KattisImporter(source).run();
          }};
}

}  // namespace grader

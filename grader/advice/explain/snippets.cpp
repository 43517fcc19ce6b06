#include "explain/snippets.hpp"

#include "explain/build_errors.hpp"

#include "sketch/outline.hpp"
#include "source/file_kinds.hpp"

namespace grader {
namespace {

std::string loosely(const std::string& name) { return replace_all(lower(name), "_", ""); }

std::string type_of_argument(const Tokens& argument) {
  const Token& last = argument.back();
  if (argument.size() > 2) return "...";
  if (last.kind == Token::Kind::number) return contains(last.text, ".") ? "double" : "int";
  if (last.kind == Token::Kind::string) return last.text[0] == '"' ? "string" : "char";
  return one_of(last.text, {"true", "false"}) ? "bool" : "...";
}

// As the reference has it, or else as the snippet calls it.
std::string signature_wanted(const std::string& name, const Case& wanted, const Suite& suite,
                             const Syntax& syntax) {
  for (const std::string& signature : suite.functions) {
    if (name_in_signature(signature) == name) return signature;
  }
  const Tokens code = tokenize(wanted.snippet ? wanted.snippet->text : "", syntax);
  const auto at = static_cast<std::size_t>(std::ranges::find(code, name, &Token::text) - code.begin());
  if (text_at(code, at + 1) != "(" || !syntax.has_braces()) return name;
  Strings types;
  for (const Tokens& argument : items_in_brackets(code, at + 1, false))
    types.push_back(type_of_argument(argument));
  return name + "(" + join(types, ", ") + ")";
}

// Those that the complaint may be about, the likeliest first.
Strings suspected_names(const Unfit& unfit, const Snippet& snippet, const Suite& suite,
                        const Syntax& syntax) {
  const Strings said = names_in(replace_all(unfit.subject + " " + unfit.text, "'", " "), {});
  if (unfit.text.empty()) return {name_in_signature(unfit.subject)};
  Strings names;
  std::vector<Mention> calls = calls_in(snippet.text, syntax);
  for (const Mention& call : calls) {
    if (has(said, call.name)) names.push_back(call.name);
  }
  if (has(names_in(snippet.text, syntax), unfit.subject)) names.push_back(unfit.subject);
  for (const Mention& call : calls) {
    if (std::ranges::count(suite.functions, call.name, name_in_signature) > 0 ||
        snippet.kind == Snippet::Kind::call)
      names.push_back(call.name);
  }
  return names;
}

std::optional<Definition> nearly_called(const std::string& name, const Outline& outline,
                                        const Strings& taken) {
  std::optional<Definition> nearest;
  std::size_t least = name.size() < 5 ? 2 : 3;
  for (const Definition& each : outline) {
    const bool is_a_part =
        name.size() >= 3 && each.name.size() >= 3 &&
        (contains(loosely(each.name), loosely(name)) || contains(loosely(name), loosely(each.name)));
    const std::size_t distance =
        std::min(edit_distance(loosely(each.name), loosely(name)), is_a_part ? std::size_t{1} : SIZE_MAX);
    if (distance >= least || each.is_main() || each.name == each.owner || has(taken, each.name)) continue;
    std::tie(nearest, least) = std::pair(each, distance);
  }
  return nearest;
}

// What the linker lacks is known by its class, so another class's function of that name is beside the point.
std::optional<Misfit> missing_member(const Unfit& unfit, const Outline& own, const Syntax& syntax,
                                     const Suite& suite) {
  if (!unfit.text.empty()) return std::nullopt;
  Outline outline = own;
  for (const auto& [file, bytes] : suite.provided_files) {
    if (may_be_source(suite.languages, file)) append(outline, outline_of(bytes, syntax));
  }
  // A class has no table of virtual functions while the first of them is missing.
  const std::string tabled = contains(unfit.subject, " for ") ? name_in_signature(unfit.subject) : "";
  for (const Definition& declared : outline) {
    const auto is_its_body = [&](const Definition& each) {
      return each.body && each.full_name() == declared.full_name();
    };
    if (declared.owner.empty() ||
        (declared.owner != tabled && !unfit.subject.starts_with(declared.full_name() + "(")) ||
        std::ranges::any_of(outline, is_its_body))
      continue;
    Outline members = own;
    std::erase_if(members, [&](const Definition& each) {
      return !each.body ||
             (each.owner != declared.owner && (!each.owner.empty() || each.name != declared.name));
    });
    Strings taken;
    for (const Definition& each : outline) {
      if (!each.body && each.name != declared.name) taken.push_back(each.name);
    }
    const auto near = nearly_called(declared.name, members, taken);
    if (near && near->name == declared.name) return std::nullopt;
    return near ? Misfit{Misfit::How::misnamed, declared.signature(), near->name, near->place}
                : Misfit{Misfit::How::missing, tabled.empty() ? unfit.subject : declared.signature()};
  }
  return std::nullopt;
}

// In Java, a call names its class.
std::optional<Misfit> missing_class(const Snippet& snippet, const Outline& own, const Language& language,
                                    const Suite& suite) {
  if (language.imports != Imports::classes) return std::nullopt;
  Outline types = own;
  std::erase_if(types, [](const Definition& each) { return each.kind != Definition::Kind::type; });
  for (const std::string& signature : suite.functions) {
    const std::string owner = signature.substr(0, signature.find("::"));
    if (!has(names_in(snippet.text, {}), owner) || std::ranges::count(types, owner, &Definition::name) > 0)
      continue;
    const auto near = types.size() == 1 ? std::optional(types.front()) : nearly_called(owner, types, {});
    return near ? Misfit{Misfit::How::misnamed, owner, near->name, near->place}
                : Misfit{Misfit::How::missing, owner};
  }
  return std::nullopt;
}

Misfit misfit_of(const Unfit& unfit, const Case& wanted, const Built& built, const Submission& submission,
                 const Suite& suite) {
  using enum Misfit::How;
  const Syntax& syntax = submission.language.syntax;
  Outline outline = outline_of(submission);
  if (const auto member = missing_member(unfit, outline, syntax, suite)) return *member;
  if (const auto type =
          missing_class(wanted.snippet.value_or(Snippet{}), outline, submission.language, suite))
    return *type;
  std::erase_if(outline, [](const Definition& each) { return !each.body; });
  const Strings names = suspected_names(unfit, wanted.snippet.value_or(Snippet{}), suite, syntax);
  const auto signature_of = [&](const std::string& name) {
    return unfit.text.empty() && contains(unfit.subject, "(") ? unfit.subject
                                                              : signature_wanted(name, wanted, suite, syntax);
  };
  const auto owner_wanted = [&](const std::string& name) {
    return signature_of(name).substr(0, signature_of(name).find('('));
  };
  Strings taken;
  Strings provided;
  for (const auto& [file, bytes] : suite.provided_files) {
    for (const Definition& each :
         may_be_source(suite.languages, file) ? outline_of(bytes, syntax) : Outline{})
      (each.body ? provided : taken).push_back(each.name);
  }
  for (const std::string& signature : suite.functions) taken.push_back(name_in_signature(signature));
  for (const std::string& name : names) {
    if (std::ranges::find(outline, name, &Definition::name) != outline.end() ||
        (has(provided, name) && !unfit.text.empty()))
      continue;
    Misfit misfit{missing, signature_of(name)};
    if (const auto near = nearly_called(name, outline, taken))
      misfit = {misnamed, misfit.wanted, near->name, near->place};
    return misfit;
  }
  if (std::ranges::none_of(outline, [&](const Definition& each) { return has(names, each.name); }))
    return {.said = unfit.text};

  const auto rank = [&](const Definition& each) {
    const bool differs = each.kind == Definition::Kind::function && !has(suite.functions, each.signature());
    return std::tuple(has(names, each.name),
                      each.name == names.front() && each.full_name() == owner_wanted(each.name), differs,
                      each.name == names.front());
  };
  const Definition own = std::ranges::max(outline, {}, rank);
  const std::string signature = signature_of(own.name);
  for (const Diagnostic& error : built.set_aside) {
    const bool is_of_it = error.place && error.place->file == own.place.file &&
                          (own.holds(error.place->line) || !has(built.used, own.place.file));
    if (is_of_it && unfit.text.empty())
      return {does_not_compile, signature, own.head, *error.place, error.text};
  }
  if (own.kind == Definition::Kind::type) return {.said = unfit.text};
  return {own.signature() == signature ? other : other_signature, signature, own.head, own.place, unfit.text};
}

}  // namespace

std::string subject_of(const Case& wanted) {
  if (!wanted.snippet) return "";
  const std::vector<Mention> calls = calls_in(wanted.snippet->text, {});
  if (!wanted.is_call() || calls.empty()) return "group " + wanted.group;
  return (calls.back().is_qualified ? calls.back() : calls.front()).name;
}

std::optional<Snippet> code_behind(const Case& wanted, const Transcript& run) {
  return wanted.test_set ? Snippet{Snippet::Kind::test, run.test_code} : wanted.snippet;
}

std::string function_under_test(const Transcript& run, const Submission& submission) {
  const Outline outline = outline_of(submission);
  const Strings lines = lines_of(run.test_code);
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
    std::string found;
    for (const Mention& call : calls_in(*line, submission.language.syntax)) {
      const auto is_it = [&](const Definition& each) {
        return each.is_function_with_body() && each.name == call.name;
      };
      if (std::ranges::any_of(outline, is_it) && (found.empty() || call.is_qualified)) found = call.name;
    }
    if (!found.empty()) return found;
  }
  return "";
}

std::optional<Fault> obstacle_to(const Case& wanted, const Evidence& evidence, const Suite& suite) {
  const Built& built = evidence.built_for(wanted.name);
  const auto run = evidence.runs.find(wanted.name);
  const auto unfit = run == evidence.runs.end() ? built.unfit : run->second.transcript.unfit;
  if (!evidence.has_built() || (built.ok && !unfit)) return std::nullopt;
  Fault fault{
      .kind = Fault::Kind::build,
      .what = Unbuilt{built},
      .likeness = {Likeness::Family::build, static_cast<int>(built.lack), built.absent_files},
      .snippet = code_behind(wanted, run == evidence.runs.end() ? Transcript{} : run->second.transcript)};
  const auto error = std::ranges::find_if(built.diagnostics, &Diagnostic::is_error);
  if (error != built.diagnostics.end()) fault.likeness.shapes = {error->text};
  if (!evidence.submission) return fault;
  if (const auto errors = build_errors_of(built, *evidence.submission); !errors.empty())
    fault.what = Unbuilt{built, errors.front()};
  if (!unfit) return fault;
  Case as_code = wanted;
  as_code.snippet = fault.snippet;
  Misfit misfit = misfit_of(*unfit, as_code, built, *evidence.submission, suite);
  misfit.cell = evidence.submission->cell_of(misfit.place);
  fault.what = misfit;
  fault.likeness.shapes = {misfit.wanted.empty() ? misfit.said : misfit.wanted};
  return fault;
}

void point_at_definition(Mistake& mistake, const Inquiry& inquiry) {
  const auto& submission = inquiry.evidence.submission;
  if (const auto* misfit = std::get_if<Misfit>(&mistake.fault.what)) {
    if (misfit->place.line > 0) inquiry.point(mistake, Pointer::Role::defined, misfit->place);
  } else if (const auto* unbuilt = std::get_if<Unbuilt>(&mistake.fault.what)) {
    if (unbuilt->error)
      inquiry.point(mistake, Pointer::Role::does_not_compile, unbuilt->error->blunder.place);
  } else if (submission) {
    const CaseStory& example = inquiry.cases[mistake.example];
    if (const auto& check = example.actual.failed_check; check && check->place)
      return inquiry.point(mistake, Pointer::Role::crashed, check->place);
    const std::string name = example.wanted.test_set ? function_under_test(example.actual, *submission)
                                                     : subject_of(example.wanted);
    Outline outline = outline_of(*submission);
    std::erase_if(outline,
                  [&](const Definition& each) { return !each.is_function_with_body() || each.name != name; });
    if (outline.size() == 1) inquiry.point(mistake, Pointer::Role::defined, outline.front().place);
  }
}

}  // namespace grader

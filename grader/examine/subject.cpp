#include "examine/subject.hpp"

#include "os/installation.hpp"
#include "sketch/rescue.hpp"
#include "text/digest.hpp"
#include "text/unicode.hpp"
#include "toolchain/target_builds.hpp"

namespace grader {
namespace {

// As a suite does that was recorded from a program in a code page.
bool holds_other_bytes_than_utf8(const Case& wanted) {
  const auto is_other = [](const std::string& text) { return first_invalid_utf8(text).has_value(); };
  return is_other(wanted.expected.output) || std::ranges::any_of(wanted.input, is_other) ||
         std::ranges::any_of(wanted.expected_files, [&](const auto& file) { return is_other(file.second); });
}

// Then a program in a code page can keep the one byte a letter that it was written for. A case that expects
// nothing yet is about to take the reference's text.
bool is_all_ascii(const Case& wanted) {
  std::string text = wanted.expected.output + join(wanted.input, "") + join(wanted.conditions.args, "") +
                     wanted.returns.value_or("") + wanted.snippet.value_or(Snippet{}).text;
  for (const FileSet* files : {&wanted.conditions.files, &wanted.expected_files}) {
    for (const auto& [name, bytes] : *files) text += bytes;
  }
  return std::ranges::all_of(text, is_ascii) && wanted.expected.holes.empty() &&
         !wanted.expected.output.empty();
}

std::string id_of(const Case& wanted) { return wanted.snippet ? wanted.snippet->id() : ""; }

}  // namespace

Subject::Subject(Candidate candidate, const Suite& suite, const Submission* model, Workshop& workshop,
                 Players& players, BuildOptions options)
    : candidate_(std::move(candidate)),
      suite_(suite),
      model_(model),
      workshop_(workshop),
      players_(players),
      options_(std::move(options)) {
  const auto look_at = [&](std::string_view text) {
    uses_rand_max_ = uses_rand_max_ || contains(text, "RAND_MAX");
    may_use_engines_ = may_use_engines_ || contains(text, "<random>") || contains(text, "bits/stdc++") ||
                       contains(text, "random_shuffle");
  };
  for (const auto& [name, bytes] : suite.provided_files) look_at(bytes);
  for (const TestSet& set : suite.test_sets) {
    for (const auto& [name, bytes] : set.files) look_at(bytes);
  }
  for (const auto& [name, file] : model == nullptr ? std::map<std::string, SourceFile>{} : model->files)
    look_at(file.text);
  if (candidate_.submission() == nullptr) return;

  keeps_its_letters_ = candidate_.submission()->language.is_linked();
  for (const auto& [name, file] : candidate_.submission()->files) {
    look_at(file.text);
    has_code_page_ = has_code_page_ || file.encoding.is_code_page();
  }
}

BuildOptions Subject::options_for(const Case& wanted) const {
  BuildOptions options = options_;
  options.target = suite_.target_of(wanted);
  const Rand& rand = wanted.conditions.rand;
  if (uses_rand_max_) options.rand_max = rand.maximum();
  options.has_random_list = may_use_engines_ && !rand.script.empty();
  // A player may ask for a list later.
  if (may_use_engines_ && (rand.is_supplied() || wanted.is_played()))
    options.random_library = one_of(rand.maker(), {"msvc", "apple"}) ? rand.maker() : "native";
  options.keep_code_page =
      has_code_page_ && (holds_other_bytes_than_utf8(wanted) || (keeps_its_letters_ && is_all_ascii(wanted)));
  return options;
}

SnippetBuilds Subject::make(const BuildOptions& options) const {
  const Submission* submission = candidate_.submission();
  if (submission == nullptr && options.target != Target{})
    return same_for_all(options, {{.lack = Built::Lack::source}});
  if (submission == nullptr)
    return same_for_all(options,
                        build_ready_made(std::get<ReadyMade>(candidate_.content), options, workshop_));

  if (options.target.test_set && suite_.test_sets.at(*options.target.test_set).is_students())
    return same_for_all(options, build_students_tests(*submission, model_, "", suite_, options, workshop_));
  const Rescue rescue{
      [&](Submission& source) { return make_room(source, *submission, options.target.has_snippets); },
      remove_definition_at, needs_file};
  BuildOptions whole = options;
  if (options.target.has_snippets) whole.functions = suite_.functions;
  return build_target(*submission, suite_, model_, whole, rescue, workshop_);
}

void Subject::build_together(BuildOptions options, const std::vector<const Case*>& cases) {
  SnippetBuilds& known = builds_[digest_of(options)];
  for (const Case* each : cases) {
    if (each->snippet && !known.contains(id_of(*each)) && suite_.target_of(*each) == options.target)
      options.snippets.push_back(*each->snippet);
  }
  if (!options.target.has_snippets || !options.snippets.empty()) known.merge(make(options));
}

const Build& Subject::build_for(const Case& wanted) {
  const BuildOptions options = options_for(wanted);
  const std::scoped_lock lock(mutex_);
  const SnippetBuilds& known = builds_[digest_of(options)];
  if (!known.contains(id_of(wanted))) {
    // In the suite's order, whichever is asked for first, so that the program is always the same.
    std::vector<const Case*> together;
    for (const Case& each : suite_.cases) together.push_back(&each);
    const auto is_it = [&](const Case* each) {
      return each->snippet == wanted.snippet && suite_.target_of(*each) == options.target;
    };
    build_together(options, std::ranges::any_of(together, is_it) ? together : std::vector{&wanted});
  }
  return *known.at(id_of(wanted));
}

void Subject::prepare(const std::vector<Case>& cases) {
  std::vector<const Case*> together;
  for (const Case& each : cases) together.push_back(&each);
  const std::scoped_lock lock(mutex_);
  for (const Case& each : cases) {
    const BuildOptions options = options_for(each);
    if (each.snippet && !builds_[digest_of(options)].contains(id_of(each))) build_together(options, together);
  }
}

// With the snippets, since a template or an inline function is compiled only where it is used.
Build Subject::inspect(const std::vector<Case>& cases) const {
  BuildOptions options = options_;
  options.purpose = BuildOptions::Purpose::inspect;
  const bool has_driver =
      candidate_.submission() != nullptr && toolchain_for(candidate_.submission()->language).has_driver;
  options.target.has_snippets = has_driver;
  for (const Case& each : cases) {
    if (has_driver && each.snippet && !each.test_set) options.snippets.push_back(*each.snippet);
    options.target.sees_private = options.target.sees_private || (each.snippet && each.sees_private);
  }
  return *make(options).at("");
}

std::string Subject::identity_for(const Case& wanted) const {
  if (const Submission* source = candidate_.submission()) {
    const BuildOptions options = options_for(wanted);
    Digest digest;
    digest.add(identity_of_tools(source->language, workshop_), source->language, source->files, source->units,
               options, suite_.provided_files, suite_.starter_files, suite_.submission);
    if ((options.target.student_files || wanted.test_set) && model_ != nullptr) digest.add(model_->files);
    if (wanted.test_set)
      digest.add(without_whereabouts({.test_sets = {suite_.test_sets.at(*wanted.test_set)}}));
    for (const Case& each : suite_.cases) {
      if (each.snippet && suite_.target_of(each) == options.target)
        digest.add(each.name, each.snippet, suite_.functions,
                   each.test_set ? each.conditions.limits : Limits{});
    }
    return digest.hex();
  }
  const std::string& identity = std::get<ReadyMade>(candidate_.content).identity;
  return identity.empty() ? ""
                          : digest_of(build_stamp(), identity, options_for(wanted), suite_.provided_files);
}

std::unique_ptr<Subject> Subject::variant(BuildOptions::Purpose purpose) const {
  BuildOptions options = options_;
  options.purpose = purpose;
  return std::make_unique<Subject>(candidate_, suite_, model_, workshop_, players_, options);
}

std::unique_ptr<Subject> Subject::variant(BuildOptions::Purpose purpose, Submission changed) const {
  BuildOptions options = options_;
  options.purpose = purpose;
  return std::make_unique<Subject>(Candidate{candidate_.label, std::move(changed)}, suite_, model_, workshop_,
                                   players_, options);
}

std::unique_ptr<Subject> Subject::with_unset_memory(UnsetMemory filling) const {
  BuildOptions options = options_;
  options.zeroes_unset_memory = filling == UnsetMemory::zero;
  return std::make_unique<Subject>(candidate_, suite_, model_, workshop_, players_, options);
}

std::unique_ptr<Subject> Subject::without_the_reference() const {
  return std::make_unique<Subject>(candidate_, suite_, nullptr, workshop_, players_, options_);
}

}  // namespace grader

#include "languages/c/engines.hpp"

#include "source/names.hpp"
#include "toolchain/driver.hpp"

namespace grader {
namespace {

Tokens code_about_chance(const Submission& source) {
  Tokens all;
  for (const auto& [name, file] : source.files) {
    if (contains(file.text, "random") || contains(file.text, "bits/stdc++") || contains(file.text, "shuffle"))
      append(all, code_of(tokenize(file.text)));
  }
  return all;
}

bool includes_header(const Tokens& code, std::string_view header) {
  return std::ranges::any_of(code, [&](const Token& token) {
    return token.kind == Token::Kind::header && one_of(header_name(token), {header, "bits/stdc++.h"});
  });
}

}  // namespace

std::string engine_in(const Submission& source) {
  const Tokens code = code_about_chance(source);
  for (const Token& token : code) {
    const bool is_an_engine =
        one_of(token.text, {"random_device", "mt19937", "mt19937_64", "default_random_engine", "minstd_rand",
                            "minstd_rand0", "uniform_int_distribution"});
    if (is_an_engine ? includes_header(code, "random")
                     : token.text == "random_shuffle" && includes_header(code, "algorithm"))
      return std::string(token.text);
  }
  return "";
}

void steer_engines(Compilation& job, const Submission& source, const BuildOptions& options) {
  if (options.random_library.empty() || engine_in(source).empty()) return;
  const Tokens code = code_about_chance(source);
  const auto uses = [&](std::string_view word) {
    return includes_header(code, "algorithm") && std::ranges::count(code, word, &Token::text) > 0;
  };
  // That engine is made of another, and breaks if that one is steered.
  if (std::ranges::count(code, "knuth_b", &Token::text) > 0) return;
  job.files.emplace(engines_header, toolchain_file("c/random.h"));
  // Only what the program includes itself, so that a missing #include still fails.
  Strings flags{"-include", engines_header};
  bool has_its_own = false;
  for (std::size_t at = 0; at < code.size(); ++at)
    has_its_own =
        has_its_own || (code[at].text == "shuffle" && !is_qualified(code, at) && body_after(code, at));
  if (options.has_random_list) flags.emplace_back("-DGRADER_LIST");
  if ((uses("shuffle") && !has_its_own) || uses("random_shuffle")) flags.emplace_back("-DGRADER_SHUFFLES");
  if (uses("random_shuffle")) flags.emplace_back("-DGRADER_RANDOM_SHUFFLES");
  if (options.random_library == "msvc") flags.emplace_back("-DGRADER_DEFAULT_ENGINE=mt19937");
  if (options.random_library == "apple") flags.emplace_back("-DGRADER_DEFAULT_ENGINE=minstd_rand");
  job.inputs.insert(job.inputs.begin(), flags.begin(), flags.end());
  job.link_inputs.emplace_back("-ldl");
}

std::optional<OutOfReach> unsteerable_in(const Submission& source) {
  const Tokens code = code_about_chance(source);
  Strings devices;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const std::string_view word = code[i].text;
    if (word == "knuth_b") return OutOfReach{"knuth_b", true};
    if (word == "random_device")
      devices.emplace_back(text_at(code, i + 1) == "{" || text_at(code, i + 1) == "(" ? word
                                                                                      : text_at(code, i + 1));
    // As a seed, the device must not use up a value of the list. So it cannot be steered when it is more.
    const std::size_t after = word == "random_device" ? i + 5 : i + 3;
    if (has(devices, word) && text_at(code, after - 1) == ")" && text_at(code, after) == "%")
      return OutOfReach{"random_device", true};
    if (word.ends_with("_distribution") && !word.starts_with("uniform_") &&
        !one_of(word, {"bernoulli_distribution", "discrete_distribution"}) && text_at(code, i + 1) == "<")
      return OutOfReach{std::string(word), true};
  }
  return std::nullopt;
}

}  // namespace grader

#include "examine/memory_checks.hpp"

#include "examine/probes.hpp"
#include "os/parallel.hpp"

namespace grader {

void add_memory_checks(Evidence& evidence, const Subject& subject, const Suite& suite,
                       const Examination& how) {
  const auto checked = subject.variant(BuildOptions::Purpose::check_memory);
  std::vector<std::optional<MemoryCheck>> checks(suite.cases.size());
  parallel_for(checks.size(), how.jobs, [&](std::size_t i) {
    const Case& wanted = suite.cases[i];
    const auto run = evidence.runs.find(wanted.name);
    if (run == evidence.runs.end() || !evidence.built_for(wanted.name).can.lines ||
        std::holds_alternative<Stopped>(run->second.transcript.ending))
      return;
    const std::string key = run->second.key.empty() ? "" : digest_of(run->second.key, wanted.expected);
    if (!key.empty() && how.earlier->memory_checks.contains(wanted.name) &&
        how.earlier->memory_checks.at(wanted.name).key == key) {
      checks[i] = how.earlier->memory_checks.at(wanted.name);
    } else if (checked->build_for(wanted).built.can.lines) {
      checks[i] = {key, misuse_on(*checked, wanted)};
    }
  });
  for (std::size_t i = 0; i < checks.size(); ++i) {
    if (const auto& check = checks[i]) evidence.memory_checks[suite.cases[i].name] = *check;
  }
}

}  // namespace grader

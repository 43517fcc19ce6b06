#include "examine/requests.hpp"

#include "judge/judge.hpp"
#include "text/digest.hpp"

namespace grader {

RunRequest patient_request_for(const Case& wanted) {
  RunRequest request{
      .conditions = wanted.conditions,
      .input = wanted.input,
      .ends_open = wanted.exact_input && !wanted.exact_input->ends_with('\n'),
      .leaves_it_waiting = wanted.ends != Case::Ends::by_itself,
      .pour = wanted.is_bulk(),
      .enough_output = 2 * wanted.expected.output.size() + (wanted.is_loose() ? 64 : 4) * kilobyte,
      .is_hidden = wanted.hidden};
  for (const auto& [name, bytes] : wanted.expected_files) request.wanted_files.push_back(name);
  return request;
}

RunRequest request_for(const Case& wanted) {
  RunRequest request = patient_request_for(wanted);
  request.is_hopeless = [&wanted](const Transcript& so_far) { return !can_still_earn(wanted, so_far); };
  request.is_complete = [&wanted](const Transcript& so_far) { return has_printed_all(wanted, so_far); };
  return request;
}

std::string digest_of_expectation(const Case& wanted) {
  return digest_of(wanted.expected, wanted.comparison, wanted.exit_code, wanted.may_raise, wanted.may_exit,
                   wanted.expected_files, wanted.returns, wanted.texts);
}

}  // namespace grader

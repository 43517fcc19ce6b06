#include "source/listing.hpp"

#include "source/mentions.hpp"
#include "text/digest.hpp"

namespace grader {

Listing listing_of(const Submission& submission, const Strings& asked) {
  const auto as_script = [](const std::string& name) { return lower(script_name(name)); };
  Strings used = submission.language.is_linked() ? submission.units : Strings{submission.main()};
  for (const auto& [name, file] : submission.files) {
    if (std::ranges::count(asked, as_script(base_name(name)), as_script) > 0 && !has(used, name))
      used.push_back(name);
  }
  used = with_included_files(submission, std::move(used));
  Listing listing{"", submission.language.syntax};
  for (const auto& [name, file] : submission.files) {
    listing.text += file.text + "\n";
    listing.files.emplace_back(name, line_number(file.text, file.text.size()));
    if (!file.cells.empty()) listing.cells[name] = file.cells;
    if (!has(used, name)) listing.unused.push_back(name);
  }
  return listing;
}

std::string digest_of_code(const Listing& listing) {
  Strings lines = lines_of(listing.text);
  std::erase_if(lines, [](const std::string& line) { return !std::ranges::all_of(line, is_ascii); });
  return digest_of(lines);
}

}  // namespace grader

#include "grade/run_memo.hpp"

#include "support/packing.hpp"

namespace grader {
namespace {

std::string pack_transcript(const Transcript& transcript) {
  Strings typed;
  for (const TypedLine& line : transcript.typed)
    append(typed, Strings{std::to_string(line.offset), line.text, line.seen_waiting ? "seen" : ""});
  Strings files;
  for (const auto& [name, bytes] : transcript.files) append(files, Strings{name, bytes});
  const int detail = std::visit(
      []<typename Kind>(const Kind& ending) {
        if constexpr (std::is_enum_v<Kind>) {
          return static_cast<int>(ending);
        } else {
          const auto [value] = ending;
          return value;
        }
      },
      transcript.ending);
  return pack({transcript.output, pack(typed), transcript.errors, pack(files),
               std::to_string(transcript.ending.index()), std::to_string(detail),
               transcript.met_end_of_input ? "met" : ""});
}

Transcript unpack_transcript(std::string_view packed) {
  const Strings fields = unpack(packed);
  Transcript transcript{.output = fields.at(0),
                        .typed = {},
                        .errors = fields.at(2),
                        .ending = {},
                        .files = {},
                        .met_end_of_input = !fields.at(6).empty()};
  const Strings typed = unpack(fields.at(1));
  for (std::size_t i = 0; i + 2 < typed.size(); i += 3)
    transcript.typed.push_back({std::stoul(typed[i]), typed[i + 1], !typed[i + 2].empty()});
  const Strings files = unpack(fields.at(3));
  for (std::size_t i = 0; i + 1 < files.size(); i += 2) transcript.files[files[i]] = files[i + 1];
  const int detail = std::stoi(fields.at(5));
  const std::array<Ending, 3> endings{Exited{detail}, Signalled{detail}, static_cast<Stopped>(detail)};
  transcript.ending = endings.at(std::stoul(fields.at(4)));
  return transcript;
}

}  // namespace

Transcript RunMemo::recall_or(const std::string& key, const std::function<Transcript()>& run) {
  const auto known = earlier_.find(key);
  const bool fresh = known == earlier_.end();
  Transcript transcript = fresh ? run() : unpack_transcript(known->second);
  std::string packed = fresh ? pack_transcript(transcript) : known->second;
  const std::scoped_lock lock(mutex_);
  fresh_runs_ += fresh ? 1 : 0;
  // A flood is cheaper to run again than to keep.
  if (packed.size() < 256 * kilobyte) used_[key] = std::move(packed);
  return transcript;
}

}  // namespace grader

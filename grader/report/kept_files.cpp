#include "report/kept_files.hpp"

#include <fmt/format.h>
#include <nettle/base64.h>

#include <cstdint>

#include "text/digest.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t most_text = 16 * kilobyte;
// The overview holds every student's.
constexpr std::size_t most_for_a_student = 2 * megabyte;
constexpr std::size_t most_files = 100;
// A small file can unpack to more than a browser can hold.
constexpr std::size_t longest_side = 6000;

struct Picture {
  std::string_view type;
  std::size_t width = 0;
  std::size_t height = 0;
};

std::size_t big_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (const char byte : bytes) value = value * 256 + static_cast<unsigned char>(byte);
  return value;
}

std::optional<Picture> jpeg_in(std::string_view bytes) {
  constexpr std::string_view frame_marks = "\xC0\xC1\xC2";
  for (std::size_t at = 2; at + 9 <= bytes.size() && bytes[at] == '\xFF';
       at += 2 + big_endian(bytes.substr(at + 2, 2))) {
    if (has(frame_marks, bytes[at + 1]))
      return Picture{"jpeg", big_endian(bytes.substr(at + 7, 2)), big_endian(bytes.substr(at + 5, 2))};
  }
  return std::nullopt;
}

std::optional<Picture> picture_in(std::string_view bytes) {
  if (bytes.size() >= 24 && bytes.starts_with("\x89PNG\r\n\x1A\n") && bytes.substr(12, 4) == "IHDR")
    return Picture{"png", big_endian(bytes.substr(16, 4)), big_endian(bytes.substr(20, 4))};
  if (bytes.size() >= 14 && one_of(bytes.substr(0, 6), {"GIF87a", "GIF89a"}) && contains(bytes, {"\0", 1}))
    return Picture{"gif", big_endian(std::string{bytes[7], bytes[6]}),
                   big_endian(std::string{bytes[9], bytes[8]})};
  return bytes.starts_with("\xFF\xD8") ? jpeg_in(bytes) : std::nullopt;
}

std::string address_of(const Picture& picture, std::string_view bytes) {
  std::string text(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
  ::base64_encode_raw(text.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  return fmt::format("data:image/{};base64,{}", picture.type, text);
}

// `room` is what is left of a student's share.
ShownFile shown_as(const KeptFile& file, std::size_t& room) {
  const auto left_out = [&](std::string_view why) {
    return ShownFile{.remark = fmt::format("Not shown: {} ({}).", why, size_text(file.size))};
  };
  if (file.size == 0) return {.remark = "It is empty."};
  const auto picture = picture_in(file.bytes);
  if (picture && (file.bytes.size() < file.size || std::max(picture->width, picture->height) > longest_side))
    return left_out(fmt::format("the picture is too large, at {} by {}", picture->width, picture->height));
  if (!picture && has(file.bytes, '\0')) return left_out("it is neither text nor a PNG, JPEG or GIF picture");
  const std::size_t size = picture ? file.size : std::min(file.size, most_text);
  if (size > room) return left_out("the files above fill this student's share of the page");
  room -= size;
  if (picture) return {.picture = address_of(*picture, file.bytes)};
  return {.text = shorten(file.bytes, most_text),
          .remark = file.size > most_text
                        ? fmt::format("Only the start of its {} is shown.", size_text(file.size))
                        : ""};
}

}  // namespace

std::vector<ShownFile> kept_files_of(const Evidence& evidence, const Suite& suite) {
  std::vector<ShownFile> files;
  std::map<std::string, std::size_t> known;
  std::size_t room = most_for_a_student;
  for (const Case& wanted : suite.cases) {
    const auto run = evidence.runs.find(wanted.name);
    for (const std::string& name : run == evidence.runs.end() ? Strings{} : wanted.kept_files) {
      const auto found = run->second.kept.find(name);
      const auto file = found == run->second.kept.end() ? std::nullopt : std::optional(found->second);
      const std::string content = digest_of(name, file);
      if (!known.contains(content)) {
        if (files.size() == most_files) continue;
        known[content] = files.size();
        files.push_back(file ? shown_as(*file, room) : ShownFile{.remark = "It was not written."});
        files.back().name = name;
      }
      files[known.at(content)].cases.push_back(wanted.name);
    }
  }
  return files;
}

}  // namespace grader

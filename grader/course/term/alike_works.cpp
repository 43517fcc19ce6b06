#include "term/alike_works.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "text/unicode.hpp"

namespace grader {
namespace {

// It is near the top of a file that may have a hundred megabytes, so the rest is not read.
nlohmann::json similarity_in(const fs::path& path) {
  constexpr std::string_view key = "  \"similarity\": ";
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    std::string text = line.substr(key.size());
    while (std::getline(file, line) && !line.starts_with("  }")) text += line;
    return nlohmann::json::parse(text + "}");
  }
  return {};
}

}  // namespace

std::optional<std::vector<AlikeWorks>> alike_works_in(const fs::path& folder,
                                                      const std::vector<Handin>& handins) {
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < handins.size(); ++i) places[valid_utf8(handins[i].student)] = i;
  try {
    const nlohmann::json similarity = similarity_in(folder / "results.json");
    const auto ordinary = similarity.at("ordinary").get<double>();
    std::vector<AlikeWorks> alike;
    for (const nlohmann::json& pair : similarity.at("pairs")) {
      const auto score = pair.at("score").get<double>();
      if (score <= ordinary || pair.contains("against")) continue;
      const auto a = places.find(pair.at("a").get<std::string>());
      const auto b = places.find(pair.at("b").get<std::string>());
      if (a != places.end() && b != places.end()) alike.push_back({a->second, b->second, score});
    }
    return alike;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace grader

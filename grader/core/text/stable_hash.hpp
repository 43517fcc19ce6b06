#pragma once

#include <cstdint>
#include <string_view>

namespace grader {

// Unlike std::hash, these are the same on every machine of a cluster. They are quick, and easy to forge.

constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ hash >> 29U ^ more) * 0x9E3779B97F4A7C15ULL + more;
  return hash ^ hash >> 32U;
}

// FNV-1a.
constexpr std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 14695981039346656037ULL;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 1099511628211ULL;
  return hash;
}

}  // namespace grader

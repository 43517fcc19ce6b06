#pragma once

#include <nettle/sha2.h>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

namespace grader {

// SHA-256 of a sequence of values. Lengths go in too, so that different sequences never read the same.
class Digest {
 public:
  Digest() { sha256_init(&state_); }

  template <typename... Values>
  Digest& add(const Values&... values) {
    (add_one(values), ...);
    return *this;
  }

  [[nodiscard]] std::string hex() const {
    sha256_ctx finished = state_;
    std::array<std::uint8_t, 16> bytes{};
    sha256_digest(&finished, bytes.size(), bytes.data());
    std::string text;
    for (const std::uint8_t byte : bytes)
      text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    return text;
  }

 private:
  template <typename Value>
  void add_one(const Value& value) {
    if constexpr (std::convertible_to<Value, std::string_view>) {
      const std::string_view text = value;
      add_one(std::uint64_t{text.size()});
      sha256_update(&state_, text.size(), reinterpret_cast<const std::uint8_t*>(text.data()));
    } else if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
      sha256_update(&state_, sizeof value, reinterpret_cast<const std::uint8_t*>(&value));
    } else if constexpr (std::ranges::sized_range<Value>) {
      add_one(std::uint64_t{std::ranges::size(value)});
      for (const auto& item : value) add_one(item);
    } else if constexpr (requires { value.has_value(); }) {
      add_one(value.has_value());
      if (value) add_one(*value);
    } else if constexpr (requires { value.second; }) {
      add(value.first, value.second);
    } else if constexpr (requires { value.index(); }) {
      std::visit([&](const auto& held) { add(std::uint64_t{value.index()}, held); }, value);
    } else {
      value.with_fields([&](const auto&... fields) { (add_one(fields), ...); });
    }
  }

  sha256_ctx state_{};
};

template <typename... Values>
std::string digest_of(const Values&... values) {
  return Digest().add(values...).hex();
}

}  // namespace grader

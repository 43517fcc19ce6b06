#pragma once

#include "os/files.hpp"
#include "store/saved.hpp"

namespace grader {

// Where built programs and precompiled headers are kept between runs; nothing if caching is off.
std::optional<fs::path> cache_location();

// A bounded store that many graders may share. Whatever is wrong with it counts as a miss, never as an error.
class Cache {
 public:
  // `fallback` is used when the proper place cannot be written to.
  explicit Cache(const fs::path& fallback);

  template <typename Value>
  [[nodiscard]] std::optional<Value> load(const std::string& key) const {
    return unseal<Value>(key, load_sealed(key));
  }
  template <typename Value>
  void store(const std::string& key, const Value& value) const {
    store_sealed(key, seal(key, value));
  }

  // Precompiled headers are too large to copy or hash at each use, so the compiler reads them in place.
  // These give the header to include.
  [[nodiscard]] std::optional<fs::path> find_header(const std::string& key) const;
  [[nodiscard]] std::optional<fs::path> store_header(const std::string& key, std::string_view text,
                                                     std::string_view compiled) const;
  void forget_header(const fs::path& header) const;

 private:
  [[nodiscard]] std::string load_sealed(const std::string& key) const;
  void store_sealed(const std::string& key, std::string_view sealed) const;
  [[nodiscard]] fs::path entry(const std::string& key) const;

  fs::path root_;
  std::size_t capacity_;
};

}  // namespace grader

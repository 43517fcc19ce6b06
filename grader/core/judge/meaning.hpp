#pragma once

#include <optional>

#include "model/meaning.hpp"

namespace grader {

// Why a text is not the reply that was asked for.
struct Misreply {
  // The words that it must not have. Empty if it merely lacks those that it must.
  std::string forbidden;
};

std::optional<Misreply> check_reply(const Reply& reply, std::string_view text);

}  // namespace grader

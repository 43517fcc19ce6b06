#include "suite/key.hpp"

#include <fmt/format.h>

namespace grader {

std::string property_schema(const std::string& name, const std::string& about, const std::string& schema) {
  return fmt::format(R"("{}": {{{}{})", name, about.empty() ? "" : R"("description": ")" + about + "\", ",
                     schema.substr(1));
}

std::string object_schema(const Strings& properties, const Strings& required) {
  return fmt::format(R"({{"type": "object", "properties": {{{}}}, "additionalProperties": false{}}})",
                     join(properties, ", "),
                     required.empty() ? "" : R"(, "required": [")" + join(required, "\", \"") + "\"]");
}

std::string any_of_schema(const Strings& schemas) { return R"({"anyOf": [)" + join(schemas, ", ") + "]}"; }

std::string one_or_list_schema(const std::string& item) {
  return any_of_schema({item, R"({"type": "array", "items": )" + item + "}"});
}

}  // namespace grader

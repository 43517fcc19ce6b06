#pragma once

#include "report/json.hpp"
#include "serve/keeper.hpp"

namespace grader {

// What the page can ask for, with no word of HTTP. Any thread may call it. Nothing means that there is no
// such thing.
class Review {
 public:
  // `reviewer` is whom decisions are by, until the page says otherwise.
  Review(Keeper& keeper, std::string reviewer);

  std::string overview();
  // Nothing if the class is still as it was in that version.
  std::optional<std::string> class_since(std::string_view version);
  std::optional<std::string> student(const std::string& id);
  std::optional<std::string> feedback(const std::string& page);
  std::optional<std::string> sheet(const std::string& name);

  // Everyone's score as it would be.
  std::string preview(const Json& request);
  // The rows are on the disk when it returns the class.
  std::string decide(const Json& request);
  void take_items_of(const fs::path& other);

 private:
  struct View;

  std::shared_ptr<const View> current();
  std::shared_ptr<const View> view_of(const Holdings& holdings);

  [[nodiscard]] std::string with_rows_of(const Json& request, const View& view) const;

  Keeper& keeper_;
  std::string reviewer_;
  std::string file_;
  std::mutex deciding_;
  std::mutex mutex_;
  std::shared_ptr<const View> view_;
};

}  // namespace grader

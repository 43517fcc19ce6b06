#include "report/page_view.hpp"

#include <map>

#include "report/pages.hpp"
#include "report/prose.hpp"
#include "text/error.hpp"
#include "text/unicode.hpp"

namespace grader {

std::string render_page(const std::string& name, const View& view) {
  thread_local std::map<std::string, kainjow::mustache::mustache> parsed;
  auto& page =
      parsed.try_emplace(name, parsed.contains(name) ? "" : std::string(page_file(name))).first->second;
  std::string html;
  page.render(view, [&](const std::string& piece) { html += piece; });
  if (!page.is_valid()) fail("{}: {}", name, page.error_message());
  return html;
}

View view_of(std::initializer_list<std::pair<const char*, View>> fields) {
  View view;
  for (const auto& [name, value] : fields) view.set(name, value);
  return view;
}

View shown(std::string_view text) { return text.empty() ? View(false) : View(visible_lines(text)); }

View prose(std::string_view sentence) { return sentence.empty() ? View(false) : View(prose_html(sentence)); }

View prose_list(const Strings& sentences) {
  View list(View::type::list);
  for (const std::string& each : sentences) list.push_back(prose(each));
  return list;
}

View source_view(std::string_view role, const SourceLine& source) {
  return view_of(
      {{"role", std::string(role)}, {"place", shown(source.where())}, {"text", shown(source.text)}});
}

}  // namespace grader

#include "classroom/rich_text.hpp"

#include <fmt/format.h>
#include <libxml/HTMLparser.h>

#include <memory>

#include "text/strings.hpp"
#include "text/unicode.hpp"

namespace grader {
namespace {

std::string_view view_of(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

// The library limits how deep the nodes go.
void add_shown_text(const xmlNode* node, bool is_preformatted, std::string& text) {
  const auto end_line = [&] { text += text.empty() || text.ends_with('\n') ? "" : "\n"; };
  for (; node != nullptr; node = node->next) {
    const std::string_view name = view_of(node->name);
    if (node->type == XML_TEXT_NODE) {
      std::string_view content = view_of(node->content);
      const bool is_only_layout = !is_preformatted && trim(content).empty() && contains(content, "\n");
      if (!is_preformatted && text.ends_with('\n') && content.starts_with('\n')) content.remove_prefix(1);
      if (!is_only_layout) text += content;
    } else if (node->type == XML_ELEMENT_NODE && !one_of(name, {"head", "script", "style"})) {
      const bool is_block =
          one_of(name, {"p", "div", "pre", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"});
      if (is_block) end_line();
      if (name == "br") text += '\n';
      add_shown_text(node->children, is_preformatted || name == "pre", text);
      if (is_block) end_line();
    }
  }
}

}  // namespace

std::string text_of_html(const std::string& html) {
  // A box with no editor keeps what was typed, and "<stdio.h>" in that is no tag.
  if (!contains(html, "</") && !contains(lower(html), "<br") && !contains(lower(html), "<p>")) return html;
  const std::string page = replace_all(html, "\r\n", "\n");
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      ::htmlReadMemory(page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                       HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC),
      ::xmlFreeDoc);
  std::string text;
  if (document) add_shown_text(document->children, false, text);
  return replace_all(replace_all(text, "\u00a0", " "), "\u200b", "");
}

std::string html_of_text(std::string_view text) {
  std::string html = "<pre>";
  for (std::size_t at = 0; at < text.size(); at += character_at(text, at).size) {
    const int code = character_at(text, at).code;
    if (code == '\n') {
      html += "<br>";
    } else if (code >= ' ' && code <= '~' && !has(std::string_view("<>&\""), text[at])) {
      html += text[at];
    } else {
      html += fmt::format("&#{};", code < 0 ? 0xFFFD : code);
    }
  }
  return html + "</pre>";
}

}  // namespace grader

import { Marked } from "marked";

import { byId, make } from "./elements";

// A task's text is full of things such as <iostream>, so nothing in it is taken for HTML.
export function showTaskText(markdown: string): void {
  const marked = new Marked({ renderer: { html: ({ text }) => make("span", text).innerHTML } });
  byId("task-text", HTMLElement).innerHTML = marked.parse(markdown, { async: false });
  byId("about", HTMLElement).hidden = markdown.trim() === "";
}

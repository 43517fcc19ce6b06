// The student's files: shown in the editor, and kept in this browser.

import { get, set } from "idb-keyval";

import type { Checked, Files, Source } from "../messages";
import { Editor } from "./editor";
import { byId, make } from "./elements";

interface Saved {
  files: Files;
  // Those of the files that are the program, as text. One that was pasted has no name until it is checked.
  sources: Source[];
  // It has changes that are in no file of the student's.
  isEdited?: boolean;
}

export class Work {
  private readonly key = new URL(".", location.href).pathname;
  private readonly tabs = byId("tabs", HTMLElement);
  private readonly editor: Editor;
  private saved: Saved = { files: new Map(), sources: [{ name: "", text: "" }] };
  private aside: Saved | undefined;
  private open = 0;
  edits = 0;
  private places: Checked["places"] = [];

  constructor(onCheck: () => void, onChange: () => void) {
    const onEdit = (text: string, wasPasted: boolean) => {
      const source = this.saved.sources[this.open];
      if (!source) return;
      source.text = text;
      this.saved.isEdited = true;
      ++this.edits;
      this.saved.files.set(source.name, new TextEncoder().encode(text));
      this.save();
      onChange();
      if (wasPasted) onCheck();
    };
    this.editor = new Editor(byId("editor", HTMLElement), { onEdit, onCheck });
  }

  get hasUnsavedEdits(): boolean {
    return this.saved.isEdited === true && !this.isEmpty;
  }

  get isEmpty(): boolean {
    return this.saved.sources.every((source) => source.text.trim() === "");
  }

  // Edits made in the page are not lost to a dropped file.
  setAside(): void {
    this.aside = this.saved;
    set(`${this.key} aside`, this.aside).catch(() => undefined);
    byId("bring-back", HTMLElement).hidden = false;
  }

  bringBack(): void {
    const { aside } = this;
    if (!aside) return;
    if (this.hasUnsavedEdits) this.setAside();
    this.replace(aside.files, aside.sources, true);
  }

  // A browser may refuse to store anything, as in a private window.
  async restore(): Promise<void> {
    const saved = await get<Saved>(this.key).catch(() => undefined);
    this.aside = await get<Saved>(`${this.key} aside`).catch(() => undefined);
    byId("bring-back", HTMLElement).hidden = !this.aside;
    if (saved && this.isEmpty) this.replace(saved.files, saved.sources, saved.isEdited);
  }

  async files(nameFor: (text: string) => Promise<string>): Promise<Files> {
    const pasted = this.saved.files.get("");
    return pasted ? new Map([[await nameFor(this.saved.sources[0]?.text ?? ""), pasted]]) : new Map(this.saved.files);
  }

  replace(files: Files, sources: Source[], isEdited = false): void {
    this.saved = { files, sources, isEdited };
    this.places = [];
    this.save();
    this.tabs.replaceChildren(
      ...sources
        .filter((source) => source.name !== "")
        .map((source, index) => {
          const tab = make("button", source.name);
          tab.onclick = () => {
            this.show(index);
          };
          return tab;
        }),
    );
    this.show(0);
  }

  mark(places: Checked["places"]): void {
    this.places = places;
    const first = this.saved.sources.findIndex((source) => source.name === places[0]?.file);
    if (first >= 0 && first !== this.open && !this.editor.hasFocus) this.show(first);
    else this.markOpenFile();
  }

  download(name: string): void {
    const source = this.saved.sources[this.open];
    const address = URL.createObjectURL(new Blob([source?.text ?? ""]));
    Object.assign(document.createElement("a"), {
      href: address,
      download: source?.name ? source.name.replace(/.*\//, "") : name,
    }).click();
  }

  private show(index: number): void {
    const source = this.saved.sources[(this.open = index)];
    [...this.tabs.children].forEach((tab, each) => {
      tab.setAttribute("aria-pressed", String(each === index));
    });
    this.editor.show(source?.name ?? "", source?.text ?? "");
    this.markOpenFile();
  }

  private markOpenFile(): void {
    const name = this.saved.sources[this.open]?.name;
    this.editor.mark(this.places.filter((place) => name === "" || place.file === name).map((place) => place.line));
  }

  private save(): void {
    set(this.key, this.saved).catch(() => (byId("unsaved", HTMLElement).hidden = false));
  }
}

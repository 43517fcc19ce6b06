// The student's files in the page: the editor, and the buttons around it.

import type { Checked, Files } from "../messages";
import { Editor } from "./editor";
import { byId, make } from "./elements";
import { baseName, isEmpty, isPython, pasted, withGiven, without, withSource, type Project } from "./project";
import { Shelf, type Version } from "./shelf";

export interface WorkListener {
  onCheck(): void;
  onChange(): void;
  // The name that the task would give a file with this text.
  nameFor(text: string): Promise<string>;
}

export class Work {
  edits = 0;
  private readonly shelf = new Shelf();
  private readonly editor: Editor;
  private project = pasted("");
  private open = "";
  // All of the one file has been pasted over, perhaps in another language.
  private mayBeMisnamed = false;
  private earlier: Version[] = [];
  private places: Checked["places"] = [];

  constructor(
    private readonly task: { asked: string[]; language: string },
    private readonly listener: WorkListener,
  ) {
    this.editor = new Editor(byId("editor", HTMLElement), {
      onEdit: (text, paste) => {
        this.edit(text, paste === "all");
        if (paste !== "none") listener.onCheck();
      },
      onCheck: () => {
        listener.onCheck();
      },
    });
    const actions = {
      add: () => this.add(),
      rename: () => this.rename(),
      remove: () => this.remove(),
      clear: () => this.clear(),
      save: () => this.download(),
      "bring-back": () => this.bringBack(),
    };
    for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).onclick = () => void action();
    window.onfocus = () => void this.listEarlier();
    this.show("");
  }

  get isEmpty(): boolean {
    return isEmpty(this.project);
  }

  async restore(): Promise<void> {
    const kept = await this.shelf.latest();
    if (kept && this.edits === 0) {
      this.project = kept;
      this.show(this.firstName());
    }
    await this.listEarlier();
  }

  async files(): Promise<Files> {
    await this.settleName();
    return this.project.files;
  }

  // A zip or a folder `isWhole`.
  async take(given: Project, isWhole: boolean): Promise<void> {
    const project = isWhole ? given : withGiven(this.project, given, this.task.asked);
    const only =
      project === given ? undefined : project.sources.find(({ name }) => baseName(name) === given.sources[0]?.name);
    await this.replace(project, only?.name);
  }

  mark(places: Checked["places"]): void {
    this.places = places;
    const file = places[0]?.file;
    if (file !== undefined && file !== this.open && this.project.files.has(file) && !this.editor.hasFocus)
      this.show(file);
    else this.markOpenFile();
  }

  private get text(): string {
    return this.project.sources.find((source) => source.name === this.open)?.text ?? "";
  }

  private firstName(): string {
    const names = this.project.sources.map((source) => source.name);
    return names.find((name) => this.task.asked.includes(baseName(name))) ?? names[0] ?? "";
  }

  private edit(text: string, isAllNew: boolean): void {
    if (isAllNew) this.shelf.beginVersion();
    this.mayBeMisnamed ||= isAllNew && this.project.sources.length === 1;
    // What is shown of a notebook is a script.
    this.change(this.open.replace(/\.ipynb$/i, ".py"), text);
    ++this.edits;
    this.listener.onChange();
    if (isAllNew) void this.listEarlier();
  }

  private change(name: string, text: string): void {
    const former = this.open;
    this.project = withSource(this.project, former, { name, text });
    this.open = name;
    void this.keep();
    if (name === former) return;
    this.editor.setLanguage(isPython(name));
    this.drawTabs();
  }

  private async settleName(): Promise<void> {
    if (!this.project.isUnnamed && !this.mayBeMisnamed) return;
    const name = await this.listener.nameFor(this.text);
    if (this.mayBeMisnamed && isPython(name) !== isPython(this.open))
      this.project = { ...this.project, isUnnamed: true };
    this.mayBeMisnamed = false;
    if (this.project.isUnnamed && name !== this.open) this.change(name, this.text);
  }

  // The version before it stays on the shelf.
  private async replace(project: Project, open?: string): Promise<void> {
    this.shelf.beginVersion();
    this.project = project;
    this.mayBeMisnamed = false;
    this.places = [];
    ++this.edits;
    this.show(open ?? this.firstName());
    this.listener.onChange();
    await this.keep();
    await this.listEarlier();
  }

  private askForName(question: string, suggested: string): string | null {
    for (let asking = question; ;) {
      const name = prompt(asking, suggested)?.trim();
      if (!name || (name === this.open && name === suggested)) return null;
      if (/^([^/.][^/]*\/)*[^/]+\.[\w+]+$/.test(name) && !this.project.files.has(name)) return name;
      asking = `${name} is taken, or has no ending such as .cpp. ${question}`;
    }
  }

  private async add(): Promise<void> {
    const taken = this.project.sources.map((source) => baseName(source.name));
    const name = this.askForName(
      "What is the new file called?",
      this.task.asked.find((each) => !taken.includes(each)) ?? "",
    );
    if (name === null) return;
    if (!this.isEmpty) await this.settleName();
    const others = this.isEmpty && this.project.isUnnamed ? without(this.project, this.open) : this.project;
    if (!others.files.has(name))
      await this.replace({ ...withSource(others, name, { name, text: "" }), isUnnamed: false }, name);
  }

  private async rename(): Promise<void> {
    const name = this.askForName("What is this file to be called?", this.open);
    if (name !== null)
      await this.replace({ ...withSource(this.project, this.open, { name, text: this.text }), isUnnamed: false }, name);
  }

  private remove(): Promise<void> {
    return this.project.sources.length > 1 ? this.replace(without(this.project, this.open)) : this.clear();
  }

  private clear(): Promise<void> {
    return this.replace(pasted(""));
  }

  private async bringBack(): Promise<void> {
    const version = this.earlier[byId("earlier", HTMLSelectElement).selectedIndex];
    if (!version) return;
    await this.replace(version);
    this.listener.onCheck();
  }

  private async download(): Promise<void> {
    await this.settleName();
    const href = URL.createObjectURL(new Blob([this.project.files.get(this.open)?.slice() ?? ""]));
    Object.assign(document.createElement("a"), { href, download: baseName(this.open) }).click();
  }

  private async listEarlier(): Promise<void> {
    this.earlier = await this.shelf.earlierEdits();
    const describe = ({ time, sources }: Version) =>
      [
        sources.map((source) => baseName(source.name) || "pasted code").join(", "),
        ...(time > 0 ? [new Date(time).toLocaleString()] : []),
      ].join(" · ");
    byId("earlier", HTMLSelectElement).replaceChildren(...this.earlier.map((version) => new Option(describe(version))));
    byId("earlier-edits", HTMLElement).hidden = this.earlier.length === 0;
  }

  private show(name: string): void {
    this.open = name;
    this.drawTabs();
    this.editor.show(this.text, name === "" ? this.task.language === "python" : isPython(name));
    this.markOpenFile();
  }

  private drawTabs(): void {
    const tabs = this.project.sources
      .filter(({ name }) => name !== "")
      .map(({ name }) => {
        const tab = make("button", name);
        tab.setAttribute("aria-pressed", String(name === this.open));
        tab.onclick = () => {
          this.show(name);
        };
        return tab;
      });
    byId("tabs", HTMLElement).replaceChildren(...tabs);
  }

  private markOpenFile(): void {
    this.editor.mark(this.places.filter((place) => place.file === this.open).map((place) => place.line));
  }

  private keep(): Promise<void> {
    return this.shelf.keep(this.project).catch(() => {
      byId("unsaved", HTMLElement).hidden = false;
    });
  }
}

import "./page.css";

import type { Checked } from "../messages";
import { Checker } from "./checker";
import { byId, make, textOf } from "./elements";
import { dropped, filesFrom, type Picked } from "./picked_files";
import { showTaskText } from "./task_text";
import { Terminal, type Sample } from "./terminal";
import { uncheckedCases } from "./unchecked";
import { Work } from "./work";

// From grader/course/pack/site.cpp.
interface Task {
  name: string;
  text: string;
  asked: string[];
  language: string;
  samples: Sample[];
  // Some case runs the program itself, and not only its functions.
  playable: boolean;
  differences: string[];
}

// The large parts are kept only if they are loaded through the service worker. Without one, the page works online.
async function prepareForOffline(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  const isInCharge = new Promise((resolve) => {
    navigator.serviceWorker.oncontrollerchange = resolve;
    setTimeout(resolve, 5000);
  });
  const registered = navigator.serviceWorker.register("offline.js");
  if (!navigator.serviceWorker.controller) await registered.then(() => isInCharge).catch(() => undefined);
  else registered.catch(() => undefined);
}

class Page {
  private readonly headline = byId("headline", HTMLElement);
  private readonly result = byId("result", HTMLElement);
  private readonly progress = byId("progress", HTMLProgressElement);
  private readonly doing = byId("doing", HTMLElement);
  private readonly checker = new Checker(prepareForOffline(), (doing, done, all) => {
    this.showProgress(doing, done, all);
  });
  private readonly work: Work;
  private readonly terminal: Terminal;
  private isChecking = false;
  private isWantedAgain = false;

  constructor(private readonly task: Task) {
    document.title = `${task.name}: check your work`;
    byId("task", HTMLElement).textContent = task.name;
    byId("asked", HTMLElement).textContent = task.asked.length > 0 ? task.asked.join(" and ") : "your source files";
    byId("differences", HTMLElement).append(...task.differences.map((sentence) => make("li", sentence)));
    showTaskText(task.text);
    this.work = new Work(task, {
      onCheck: () => void this.check(),
      onChange: () => {
        this.result.classList.toggle("stale", document.body.dataset.state === "checked");
      },
      nameFor: (text) => this.checker.ask({ kind: "name", text }),
    });
    byId("play", HTMLElement).hidden = !task.playable;
    this.terminal = new Terminal(task.samples, async (sample, lines, secret) => {
      if (this.work.isEmpty) throw new Error("Give your program first.");
      return this.checker.ask({ kind: "play", files: await this.work.files(), sample, lines, secret }).finally(() => {
        this.endProgress();
      });
    });
    byId("check", HTMLButtonElement).onclick = () => void this.check();
    const input = byId("files", HTMLInputElement);
    input.onchange = () => {
      void this.take([...(input.files ?? [])].map((file) => [file.name, file]));
      // Or the same file, once mended, could not be picked again.
      input.value = "";
    };
    document.ondragover = (event) => {
      event.preventDefault();
    };
    document.ondrop = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      void dropped(event.dataTransfer).then((picked) => this.take(picked));
    };
  }

  async start(): Promise<void> {
    await this.work.restore();
    if (!this.work.isEmpty) return this.check();
    await this.checker.ask({ kind: "warm", language: this.task.language }).catch((error: unknown) => {
      this.showRefusal(error);
    });
    this.endProgress();
    document.body.dataset.state ??= "ready";
  }

  private async take(picked: Picked): Promise<void> {
    if (picked.length === 0) return;
    this.showBusy();
    try {
      const files = await filesFrom(picked);
      const { sources } = await this.checker.ask({ kind: "read", files });
      const isWhole = picked.some(([name]) => /\/|\.zip$/i.test(name));
      await this.work.take({ files, sources, isEdited: false, isUnnamed: false }, isWhole);
      await this.check();
    } catch (error) {
      this.showRefusal(error);
    }
  }

  private async check(): Promise<void> {
    this.isWantedAgain = true;
    if (this.isChecking) return;
    this.isChecking = true;
    while (this.takeWish()) {
      this.showBusy();
      try {
        if (this.work.isEmpty) throw new Error("There is no code to check yet.");
        const { edits } = this.work;
        const checked = await this.checker.ask({ kind: "check", files: await this.work.files() });
        if (!this.isOutdated()) this.showResult(checked);
        this.result.classList.toggle("stale", edits !== this.work.edits);
      } catch (error) {
        this.showRefusal(error);
      }
    }
    this.isChecking = false;
    this.endProgress();
    this.terminal.restart();
  }

  private isOutdated(): boolean {
    return this.isWantedAgain;
  }

  private takeWish(): boolean {
    const wasWanted = this.isWantedAgain;
    this.isWantedAgain = false;
    return wasWanted;
  }

  private showBusy(): void {
    document.body.dataset.state = "checking";
    this.headline.replaceChildren(make("span", "Checking…", "quiet"));
    this.result.replaceChildren();
    this.result.classList.remove("stale");
  }

  private showProgress(doing: string, done: number, all: number): void {
    if (this.doing.textContent !== doing) this.doing.textContent = doing;
    this.progress.hidden = false;
    if (all === 0) this.progress.removeAttribute("value");
    else this.progress.value = done / all;
  }

  private endProgress(): void {
    if (this.isChecking) return;
    this.progress.hidden = true;
    this.doing.textContent = "";
  }

  private showResult(checked: Checked): void {
    this.headline.replaceChildren(
      make("span", checked.headline, checked.perfect ? "good" : checked.firm ? "" : "quiet"),
    );
    this.result.innerHTML = checked.html;
    this.result.append(...uncheckedCases(checked));
    this.work.mark(checked.places);
    byId("report", HTMLScriptElement).textContent = JSON.stringify(checked.report);
    document.body.dataset.state = "checked";
  }

  private showRefusal(error: unknown): void {
    this.headline.replaceChildren(make("span", textOf(error), "bad"));
    this.endProgress();
    document.body.dataset.state = "refused";
  }
}

void fetch("task.json").then(async (response) => {
  const task = (await response.json()) as Task;
  byId("unserved", HTMLElement).remove();
  await new Page(task).start();
});

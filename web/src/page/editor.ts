import { indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction], color: "var(--accent)" },
  { tag: [tags.string, tags.character], color: "var(--good)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

const markLines = StateEffect.define<number[]>();
const markedLines = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(markLines))?.value;
    if (!lines) return marks.map(changes);
    const starts = lines.filter((line) => line >= 1 && line <= newDoc.lines).map((line) => newDoc.line(line).from);
    return Decoration.set(
      starts.map((start) => Decoration.line({ class: "pointed-at" }).range(start)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

const language = new Compartment();

// Python refuses a mixture of tabs and spaces.
function modeFor(text: string, isPython: boolean): Extension {
  return [isPython ? python() : cpp(), indentUnit.of(/^\t/m.test(text) ? "\t" : "    ")];
}

export interface EditorListener {
  // `paste` says how much of the text has just been pasted.
  onEdit(text: string, paste: "none" | "some" | "all"): void;
  onCheck(): void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, listener: EditorListener) {
    const check = () => {
      listener.onCheck();
      return true;
    };
    this.extensions = [
      keymap.of([{ key: "Mod-Enter", run: check }, indentWithTab]),
      minimalSetup,
      lineNumbers(),
      syntaxHighlighting(colours),
      markedLines,
      placeholder("Or paste your code here."),
      EditorView.contentAttributes.of({ "aria-label": "Your code" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        let kept = "";
        update.changes.iterGaps((from, _to, length) => (kept += update.startState.sliceDoc(from, from + length)));
        const wasPasted = update.transactions.some((each) => each.isUserEvent("input.paste"));
        listener.onEdit(update.state.doc.toString(), !wasPasted ? "none" : kept.trim() === "" ? "all" : "some");
      }),
      // The page takes dropped files as files.
      EditorView.domEventHandlers({ drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0 }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get hasFocus(): boolean {
    return this.view.hasFocus;
  }

  show(text: string, isPython: boolean): void {
    this.view.setState(
      EditorState.create({ doc: text, extensions: [this.extensions, language.of(modeFor(text, isPython))] }),
    );
  }

  // It may be called while an edit is being reported, when the editor takes no other change.
  setLanguage(isPython: boolean): void {
    queueMicrotask(() => {
      this.view.dispatch({ effects: language.reconfigure(modeFor(this.view.state.doc.toString(), isPython)) });
    });
  }

  // Only the editor scrolls, and not the page.
  mark(lines: number[]): void {
    const { view } = this;
    view.dispatch({ effects: markLines.of(lines) });
    const [first] = lines;
    if (first !== undefined && first >= 1 && first <= view.state.doc.lines && !view.hasFocus)
      view.scrollDOM.scrollTop =
        view.lineBlockAt(view.state.doc.line(first).from).top - view.scrollDOM.clientHeight / 2;
  }
}

import { cpp } from "@codemirror/lang-cpp";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField, type Extension } from "@codemirror/state";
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

export interface EditorListener {
  onEdit(text: string, wasPasted: boolean): void;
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
      keymap.of([{ key: "Mod-Enter", run: check }]),
      minimalSetup,
      lineNumbers(),
      indentUnit.of("    "),
      syntaxHighlighting(colours),
      markedLines,
      placeholder("Or paste your code here."),
      EditorView.contentAttributes.of({ "aria-label": "Your code" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged)
          listener.onEdit(
            update.state.doc.toString(),
            update.transactions.some((each) => each.isUserEvent("input.paste")),
          );
      }),
      // The page takes dropped files as files.
      EditorView.domEventHandlers({ drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0 }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get hasFocus(): boolean {
    return this.view.hasFocus;
  }

  show(name: string, text: string): void {
    this.view.setState(
      EditorState.create({ doc: text, extensions: [this.extensions, name.endsWith(".py") ? python() : cpp()] }),
    );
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

// The Python editor: CodeMirror, set up for children and for touch screens.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { el } from "../../dom";
import type { BaseEditor, EditorOptions } from "../editor";
import { dedentAfterJump } from "./dedent";
import { extraKeys } from "./extra-keys";
import { markedLine, markLine } from "./marked-line";

const INDENT = "    ";
const KEY_HELP = "Tab indents. To leave the editor, press Esc and then Tab.";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)", fontWeight: "600" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.escape], color: "var(--code-number)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--code-name)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--code-name)", fontWeight: "600" },
  { tag: tags.comment, color: "var(--code-comment)" },
]);

export function create(host: HTMLElement, options: EditorOptions): BaseEditor {
  const run = (): boolean => {
    options.onRun();
    return true;
  };
  const { label = "Python code", isPlain, isReadOnly } = options.file ?? {};
  const help = options.file ? KEY_HELP : `${KEY_HELP} Ctrl+Enter runs.`;
  const extensions = [
    isPlain ? EditorView.lineWrapping : [pythonLanguage, dedentAfterJump],
    EditorState.readOnly.of(isReadOnly ?? false),
    syntaxHighlighting(colours),
    lineNumbers(),
    history(),
    indentUnit.of(INDENT),
    indentOnInput(),
    bracketMatching(),
    highlightSpecialChars({ addSpecialChars: /[\u00a0\u202f]/ }),
    markedLine,
    keymap.of([
      { key: "Mod-Enter", run },
      { key: "Tab", run: tab, shift: indentLess },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorView.contentAttributes.of({ "aria-label": label, "aria-description": help, tabindex: "0" }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) options.onEdit(update.state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent: host, extensions });
  if (!isReadOnly) host.append(extraKeys(view));
  if (!isReadOnly) host.append(el("p", { class: "editor-help", "aria-hidden": "true" }, help));

  return {
    source: () => view.state.doc.toString(),
    load: (doc) => view.setState(EditorState.create({ doc, extensions })),
    replace(source) {
      const changes = { from: 0, to: view.state.doc.length, insert: source };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
    undo: () => undo(view),
    redo: () => redo(view),
    mark: (where, kind = "error") => markLine(view, where?.line, kind),
    caret: {
      offset: () => view.state.selection.main.head,
      moveTo(offset) {
        view.dispatch({ selection: { anchor: Math.min(offset, view.state.doc.length) } });
        view.focus();
      },
    },
    goTo({ line }) {
      const { doc } = view.state;
      view.dispatch({ selection: { anchor: doc.line(Math.min(line ?? 1, doc.lines)).to }, scrollIntoView: true });
      view.focus();
    },
  };
}

/** Indents a selection or the start of a line. After some code, it types spaces up to the next stop. */
function tab(view: EditorView): boolean {
  const { head, empty } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  const before = line.text.slice(0, head - line.from);
  if (view.state.readOnly) return false;
  if (!empty || before.trim() === "") return indentMore(view);
  view.dispatch(view.state.replaceSelection(INDENT.slice(before.length % INDENT.length)), { userEvent: "input" });
  return true;
}

// Marks one line of the Python editor, with a tint and a sign beside its number.

import { type EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass } from "@codemirror/view";
import type { Mark } from "../editor";

type Marked = { from: number; kind: Mark } | null;

class Sign extends GutterMarker {
  constructor(kind: Mark) {
    super();
    this.elementClass = `sign-${kind}`;
  }
}

const setMarked = StateEffect.define<Marked>();

export const markedLine = StateField.define<Marked>({
  create: () => null,
  update(marked, transaction) {
    const effect = transaction.effects.find((each): each is StateEffect<Marked> => each.is(setMarked));
    if (effect) return effect.value;
    return transaction.docChanged ? null : marked;
  },
  provide: (field) => [
    EditorView.decorations.from(field, (marked) =>
      marked ? Decoration.set(Decoration.line({ class: `line-${marked.kind}` }).range(marked.from)) : Decoration.none,
    ),
    gutterLineClass.from(field, (marked) =>
      marked ? RangeSet.of(new Sign(marked.kind).range(marked.from)) : RangeSet.empty,
    ),
  ],
});

export function markLine(view: EditorView, line: number | null | undefined, kind: Mark): void {
  const from = line ? startOf(view.state, line) : null;
  view.dispatch({ effects: setMarked.of(from === null ? null : { from, kind }) });
  if (from === null) return;
  // Only the editor scrolls. If the page did, the stepper's buttons would move from under the finger.
  const { top, bottom } = view.lineBlockAt(from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || bottom + view.defaultLineHeight > scrollTop + clientHeight) {
    view.scrollDOM.scrollTop = top - clientHeight / 2;
  }
}

/** Python reports the line after the last when a program ends too soon. */
function startOf(state: EditorState, line: number): number {
  return state.doc.line(Math.min(line, state.doc.lines)).from;
}

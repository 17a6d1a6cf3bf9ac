// Nothing can follow `return`, `break` and the like in their block, so Enter after one leaves the block.

import { indentService, syntaxTree } from "@codemirror/language";
import type { EditorState, Extension, Line } from "@codemirror/state";

const JUMPS = ["ReturnStatement", "BreakStatement", "ContinueStatement", "RaiseStatement", "PassStatement"];

export const dedentAfterJump: Extension = indentService.of((context, position) => {
  const { state, simulatedBreak } = context;
  const line = state.doc.lineAt(position);
  if (simulatedBreak !== position || state.sliceDoc(position, line.to).trim() !== "") return undefined;

  let code = line;
  while (code.text.trim() === "" && code.number > 1) code = state.doc.line(code.number - 1);
  const start = startOfJump(state, code);
  if (start === null) return undefined;
  // Another Enter, on the empty line, must not go back into the block.
  if (code !== line) return context.countColumn(line.text);
  return Math.max(0, context.lineIndent(start) - context.unit);
});

/** The start of the complete `JUMPS` statement that ends on `line`. Null if there is none, or code precedes it. */
function startOfJump(state: EditorState, line: Line): number | null {
  const cursor = syntaxTree(state).cursorAt(line.to - line.text.trimStart().length, 1);
  while (!JUMPS.includes(cursor.name)) if (!cursor.parent()) return null;

  const { from, to } = cursor;
  let isWhole = to <= line.to && !line.text.endsWith("\\");
  cursor.iterate((node) => {
    isWhole &&= !node.type.isError;
  });
  return isWhole && state.sliceDoc(state.doc.lineAt(from).from, from).trim() === "" ? from : null;
}

// Writes a program of blocks as lines of text, with the words that are on the blocks.

import * as Blockly from "blockly/core";
import { withSpareWorkspace } from "./editor";

export function inWords(source: string): string {
  const stacks = withSpareWorkspace(source, (workspace) => workspace.getTopBlocks(true).map(stack));
  return stacks.map((lines) => lines.join("\n")).join("\n\n") || "There are no blocks.";
}

function stack(block: Blockly.Block | null): string[] {
  return block ? [...lines(block), ...stack(block.getNextBlock())] : [];
}

/** A block takes one line, and more if it holds stacks. */
function lines(block: Blockly.Block): string[] {
  const all: string[] = [];
  let words: string[] = [];
  const endLine = (): void => {
    if (words.length) all.push(words.join(" "));
    words = [];
  };
  for (const input of block.inputList) {
    const isWords = (field: Blockly.Field): boolean => !(field instanceof Blockly.FieldImage) && field.getText() !== "";
    words.push(...input.fieldRow.filter(isWords).map((field) => field.getText()));
    const inside = input.connection?.targetBlock() ?? null;
    if (input instanceof Blockly.inputs.ValueInput) words.push(value(inside));
    if (input instanceof Blockly.inputs.StatementInput) {
      endLine();
      all.push(...stack(inside).map((line) => `    ${line}`));
    }
  }
  endLine();
  return all;
}

function value(block: Blockly.Block | null): string {
  if (!block) return "▢";
  const text = lines(block).join(" ");
  if (block.type === "text") return `“${text}”`;
  return block.inputList.some((input) => input.connection) ? `(${text})` : text;
}

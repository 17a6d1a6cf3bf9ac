// The blocks on offer, with their words and colours. The types are Blockly's standard ones.

import * as Blockly from "blockly/core";
import * as English from "blockly/msg/en";

const WORDS: Record<string, string> = {
  TEXT_PRINT_TITLE: "say %1",
  TEXT_PRINT_TOOLTIP: "Show a number or some words.",
  TEXT_PROMPT_TYPE_NUMBER: "ask for a number",
  TEXT_PROMPT_TYPE_TEXT: "ask for words",
  TEXT_PROMPT_TOOLTIP_NUMBER: "Ask a question and wait for a number.",
  TEXT_PROMPT_TOOLTIP_TEXT: "Ask a question and wait for some words.",
  TEXT_JOIN_TITLE_CREATEWITH: "join",
  TEXT_JOIN_TOOLTIP: "Put words and numbers side by side.",
  CONTROLS_IF_MSG_THEN: "then",
  CONTROLS_REPEAT_TOOLTIP: "Do the blocks inside this many times.",
  CONTROLS_WHILEUNTIL_TOOLTIP_UNTIL: "Do the blocks inside again and again, until this is true.",
  CONTROLS_WHILEUNTIL_TOOLTIP_WHILE: "Do the blocks inside again and again, as long as this is true.",
  MATH_POWER_SYMBOL: "to the power",
  NEW_VARIABLE: "Make a variable",
  NEW_VARIABLE_TITLE: "What is your variable called?",
};

export function setWords(): void {
  Blockly.setLocale(English as unknown as Record<string, string>);
  Object.assign(Blockly.Msg, WORDS);
  // Blockly's help is on other sites.
  for (const key of Object.keys(Blockly.Msg)) if (key.endsWith("_HELPURL")) Blockly.Msg[key] = "";
  Blockly.ContextMenuRegistry.registry.unregister("blockHelp");
}

/** Each is dark enough for white words, in either colour scheme. */
const COLOURS = { text: "#8446c2", variable: "#c2500f", math: "#25803f", logic: "#2569c4", loop: "#b8336f" };

/** An outline that shows where a block ends inside another of its own colour. */
const darker = (colour: string): string => Blockly.utils.colour.blend("#000000", colour, 0.4) ?? colour;

export const theme = Blockly.Theme.defineTheme("pegboard", {
  name: "pegboard",
  base: Blockly.Themes.Classic,
  blockStyles: Object.fromEntries(
    Object.entries(COLOURS).map(([kind, colourPrimary]) => [
      `${kind}_blocks`,
      { colourPrimary, colourTertiary: darker(colourPrimary) },
    ]),
  ),
  componentStyles: {
    workspaceBackgroundColour: "var(--surface)",
    toolboxBackgroundColour: "var(--sunken)",
    toolboxForegroundColour: "var(--ink)",
    flyoutBackgroundColour: "var(--line)",
    flyoutForegroundColour: "var(--ink)",
    flyoutOpacity: 1,
    scrollbarColour: "var(--line-strong)",
    scrollbarOpacity: 0.4,
  },
  fontStyle: { family: "system-ui, sans-serif", weight: "600", size: 13 },
});

const number = (NUM: number): object => ({ shadow: { type: "math_number", fields: { NUM } } });
const text = (TEXT: string): object => ({ shadow: { type: "text", fields: { TEXT } } });
const block = (type: string, fields = {}, inputs = {}): object => ({ kind: "block", type, fields, inputs, gap: 12 });
const sum = (OP: string, a: number, b: number): object =>
  block("math_arithmetic", { OP }, { A: number(a), B: number(b) });
const category = (name: string, colour: string, contents: object[]) => ({ kind: "category", name, colour, contents });

export const toolbox = {
  kind: "categoryToolbox",
  contents: [
    category("Ask, say", COLOURS.text, [
      block("text_prompt_ext", { TYPE: "NUMBER" }, { TEXT: text("How many?") }),
      block("text_print", {}, { TEXT: text("Hello!") }),
      { ...block("text_join"), inline: true },
      block("text"),
    ]),
    { kind: "category", name: "Variables", colour: COLOURS.variable, custom: "VARIABLE" },
    category("Maths", COLOURS.math, [
      block("math_number", { NUM: 1 }),
      sum("ADD", 1, 1),
      sum("MINUS", 1, 1),
      sum("MULTIPLY", 1, 2),
      sum("DIVIDE", 6, 2),
      block("math_modulo", {}, { DIVIDEND: number(7), DIVISOR: number(2) }),
    ]),
    category("If", COLOURS.logic, [
      block("controls_if"),
      block("controls_ifelse"),
      block("logic_compare", { OP: "EQ" }, { A: number(1), B: number(1) }),
      block("logic_operation"),
      block("logic_negate"),
      block("logic_boolean"),
    ]),
    category("Repeat", COLOURS.loop, [
      block("controls_repeat_ext", {}, { TIMES: number(10) }),
      block("controls_whileUntil", { MODE: "UNTIL" }),
    ]),
  ],
} as Blockly.utils.toolbox.ToolboxInfo;

/** Blockly's own list, with a number already in "set", so that there is something to type over. */
export function variableBlocks(workspace: Blockly.WorkspaceSvg): Blockly.utils.toolbox.FlyoutItemInfoArray {
  return Blockly.Variables.flyoutCategory(workspace).map((item) =>
    "type" in item && item.type === "variables_set" ? { ...item, inputs: { VALUE: number(0) } } : item,
  );
}

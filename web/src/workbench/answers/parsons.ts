// A Parsons puzzle: lines to put in order and indent, by dragging, by buttons or by keys.

import type { Presentation } from "../../api-types";
import { control, el, fill, setEnabled, smallPrint } from "../../dom";
import type { BaseEditor, EditorOptions } from "../editor";
import { makeDraggable } from "./dragging";
import { type Form, withHistory } from "./history";

const INDENT = "    ";
const MOST_INDENT = 8;
const HELP = "Press a line to use it, or drag it. Move the chosen line with the buttons or the arrow keys.";

interface Line {
  text: string;
  indent: number;
  button: HTMLElement;
}

export function parsons(host: HTMLElement, { lines }: Presentation, options: EditorOptions): BaseEditor {
  return withHistory(options, (changed) => new Puzzle(host, lines ?? [], changed));
}

class Puzzle implements Form {
  private readonly all: Line[];
  private program: Line[] = [];
  private chosen: Line | null = null;
  private readonly spareList = el("ul", { class: "puzzle-lines plain", "aria-label": "Lines to use" });
  private readonly programList = el("ol", { class: "puzzle-lines is-program plain", "aria-label": "Your program" });
  private readonly status = el("p", { class: "visually-hidden", role: "status" });
  private readonly tools: HTMLElement[];
  /** By the key that does the same as the button. */
  private readonly moves: Record<string, [label: string, move: (line: Line) => void]> = {
    ArrowUp: ["↑ Up", (line) => this.place(line, Math.max(this.program.indexOf(line) - 1, 0), line.indent)],
    ArrowDown: ["↓ Down", (line) => this.place(line, this.program.indexOf(line) + 1, line.indent)],
    ArrowLeft: ["← Left", (line) => this.place(line, this.program.indexOf(line), line.indent - 1)],
    ArrowRight: ["→ Right", (line) => this.place(line, this.program.indexOf(line), line.indent + 1)],
    Delete: ["Put back", (line) => this.place(line, null, 0)],
  };

  constructor(
    host: HTMLElement,
    texts: string[],
    private readonly changed: () => void,
  ) {
    this.all = texts.map((text) => this.makeLine(text));
    this.tools = Object.values(this.moves).map(([label, move]) =>
      control(label, () => this.chosen && move(this.chosen)),
    );
    const part = (title: string, ...content: Node[]): HTMLElement =>
      el("div", { class: "stack tight" }, el("p", { class: "eyebrow", "aria-hidden": "true" }, title), ...content);
    const tools = el("div", { class: "row tight", role: "group", "aria-label": "Move the chosen line" }, ...this.tools);
    const parts = [part("Lines to use", this.spareList), part("Your program", this.programList, tools)];
    fill(host, el("div", { class: "answer-part stack" }, smallPrint(HELP), ...parts, this.status));
  }

  read(): string {
    return this.program.map(({ text, indent }) => `${INDENT.repeat(indent)}${text}\n`).join("");
  }

  /** A line that the puzzle no longer has is left out. */
  show(source: string): void {
    this.program = [];
    for (const written of source.split("\n")) {
      const line = this.all.find((it) => it.text === written.trim() && !this.program.includes(it));
      if (!line) continue;
      line.indent = Math.ceil(written.replaceAll("\t", INDENT).search(/\S/) / INDENT.length);
      this.program.push(line);
    }
    this.draw();
  }

  mark: BaseEditor["mark"] = (where, kind = "error") => {
    const marked = this.program[(where?.line ?? 0) - 1];
    for (const line of this.all) line.button.dataset.mark = line === marked ? kind : "";
  };

  goTo: BaseEditor["goTo"] = ({ line }) => this.program[(line ?? 1) - 1]?.button.focus();

  private makeLine(text: string): Line {
    const grip = el("span", { class: "grip", "aria-hidden": "true" }, "⠿");
    const button = el("button", { type: "button", class: "puzzle-line" }, grip, el("code", {}, text));
    const line = { text, indent: 0, button };
    const choose = (): void => {
      if (!this.program.includes(line)) return;
      this.chosen = line;
      this.showChosen();
    };
    button.addEventListener("focus", choose);
    button.addEventListener("click", () => {
      if (this.program.includes(line)) return choose();
      this.place(line, this.program.length, this.program.at(-1)?.indent ?? 0);
      button.focus({ preventScroll: true });
    });
    button.addEventListener("keydown", (event) => {
      const move = this.moves[event.key === "Backspace" ? "Delete" : event.key]?.[1];
      if (!move || !this.program.includes(line)) return;
      event.preventDefault();
      move(line);
      button.focus();
    });
    makeDraggable(button, grip, this.programList, (drop) => this.place(line, drop?.index ?? null, drop?.indent ?? 0));
    return line;
  }

  /** An index of null takes the line out of the program. */
  private place(line: Line, index: number | null, indent: number): void {
    this.program = this.program.filter((it) => it !== line);
    if (index !== null) this.program.splice(index, 0, line);
    line.indent = Math.min(Math.max(indent, 0), MOST_INDENT);
    this.chosen = line;
    this.draw();
    const at = this.program.indexOf(line) + 1;
    this.status.textContent = at ? `Line ${at} of ${this.program.length}, indent ${line.indent}` : "Put back";
    this.changed();
  }

  private draw(): void {
    const item = (line: Line, isUsed: boolean): HTMLElement => {
      line.button.title = isUsed ? `Indent ${line.indent}` : "";
      const made = el("li", {}, line.button);
      made.style.setProperty("--indent", String(isUsed ? line.indent : 0));
      return made;
    };
    fill(this.spareList, ...this.all.filter((it) => !this.program.includes(it)).map((it) => item(it, false)));
    fill(this.programList, ...this.program.map((it) => item(it, true)));
    this.showChosen();
  }

  private showChosen(): void {
    if (this.chosen && !this.program.includes(this.chosen)) this.chosen = null;
    for (const line of this.all) line.button.setAttribute("aria-current", String(line === this.chosen));
    for (const tool of this.tools) setEnabled(tool, this.chosen !== null);
  }
}

// Lays out a failing case that is more than a call and two values: lines, a script, a game or a drawing.

import type { Counterexample } from "../api-types";
import { type Child, el, figure, smallPrint, svgImage } from "../dom";
import { outputScreen } from "../workbench/console";
import { sharedEnds } from "../workbench/follow-line";
import { rowsView } from "../workbench/rows";

/** Null for a picture that stands beside the call and its two values. */
export function differenceView(example: Counterexample, tried: Child): Child[] | null {
  if (!example.picture) return null;
  const { kind, caption, data } = example.picture;
  switch (kind) {
    case "lines":
      return [tried, sides(example, data.lines, data.file), smallPrint(caption)];
    case "script":
      return [
        example.files && tried,
        figure(caption, transcript(example.output), "printed"),
        sides(example, data.lines),
      ];
    case "conversation": {
      const turns = data.turns.length ? outputScreen(data.turns) : el("p", {}, "Nothing was said.");
      return [figure(caption, turns, "printed")];
    }
    case "drawing": {
      const right = figure("The right picture", svgImage(data.right, "What the turtle should draw"), "good");
      const yours = figure("Yours, over it", svgImage(data.overlay, caption), "bad");
      return [tried, el("div", { class: "columns sides drawings" }, right, yours)];
    }
    case "tables": {
      const [right, yours] = [rowsView("The right result", data.right, "good"), rowsView("Yours", data.yours, "bad")];
      return [
        example.call !== "" && figure("First we ran", el("pre", { tabindex: 0 }, example.call), "printed"),
        el("div", { class: "columns sides" }, right, yours),
      ];
    }
    case "tower":
      return null;
  }
}

function transcript(text: string): HTMLElement {
  const lines = text.split("\n");
  const last = lines.map((line) => line.startsWith(">>> ")).lastIndexOf(true);
  const style = (line: string, index: number): string | null => {
    if (!/^(>>>|\.\.\.) /.test(line)) return "shown";
    return index >= last ? "differs" : null;
  };
  return el("div", { class: "lines" }, ...lines.map((line, index) => el("div", { class: style(line, index) }, line)));
}

/** `at` is the line to mark on each side. Without it the sides are values, of one line each. */
function sides({ expected, got }: Counterexample, at?: number[] | null, file?: string | null): HTMLElement {
  const [right, yours] = [expected.split("\n"), got.split("\n")];
  const what = file ?? (at ? "output" : "answer");
  const [rightAt = 0, yoursAt = 0] = at ?? [];
  return el(
    "div",
    { class: "columns sides" },
    figure(`Right ${what}`, side(right, rightAt, at ? yours[yoursAt] : undefined), "good"),
    figure(`Your ${what}`, side(yours, yoursAt, at ? right[rightAt] : undefined), "bad"),
  );
}

function side(lines: string[], at: number, other: string | undefined): HTMLElement {
  const rows = lines.map((line, index) =>
    index === at ? el("div", { class: "differs" }, ...marked(line, other)) : el("div", {}, line),
  );
  const ends = at >= lines.length && el("div", { class: "differs" }, el("em", {}, "It ends here."));
  return el("div", { class: "lines" }, ...rows, ends);
}

/** Highlights the part of `line` between the prefix and suffix that it shares with `other`, if it shares any. */
function marked(line: string, other = ""): Child[] {
  const own = [...line];
  const [start, suffix] = sharedEnds(own, [...other]);
  const end = own.length - suffix;
  if (end === start || end - start === own.length) return [line];
  return [own.slice(0, start).join(""), el("mark", {}, own.slice(start, end).join("")), own.slice(end).join("")];
}

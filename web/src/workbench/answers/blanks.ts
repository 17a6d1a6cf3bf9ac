// Locked code with gaps to fill in.

import type { Presentation } from "../../api-types";
import { el, VERBATIM } from "../../dom";
import type { BaseEditor, EditorOptions } from "../editor";
import { textsIn, withHistory } from "./history";

const LEAST_WIDTH = 7;

export function blanks(host: HTMLElement, { pieces }: Presentation, options: EditorOptions): BaseEditor {
  const [lines, gaps]: [HTMLElement[], HTMLInputElement[]] = [[el("li")], []];
  const fit = (gap: HTMLInputElement): void =>
    gap.style.setProperty("--length", String(Math.max(LEAST_WIDTH, gap.value.length + 1)));
  return withHistory(options, (changed) => {
    for (const [index, piece] of (pieces ?? []).entries()) {
      if (index > 0) {
        const gap = el("input", {
          ...VERBATIM,
          autocorrect: "off",
          class: "code",
          "aria-label": `Gap ${index}, on line ${lines.length}`,
        });
        gap.addEventListener("input", () => {
          fit(gap);
          changed(true);
        });
        gap.addEventListener(
          "keydown",
          ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && options.onRun(),
        );
        gaps.push(gap);
        lines.at(-1)?.append(gap);
      }
      const isLast = index === (pieces?.length ?? 0) - 1;
      for (const [at, text] of (isLast ? piece.trimEnd() : piece).split("\n").entries()) {
        if (at > 0) lines.push(el("li"));
        lines.at(-1)?.append(text);
      }
    }
    host.append(
      el(
        "div",
        { class: "gapped", tabindex: 0, role: "group", "aria-label": "Code with gaps" },
        el("ol", { class: "code" }, ...lines),
      ),
    );
    return {
      read: () => (gaps.some((gap) => gap.value) ? JSON.stringify(gaps.map((gap) => gap.value)) : ""),
      show(source) {
        const texts = textsIn(source);
        for (const [index, gap] of gaps.entries()) {
          gap.value = texts[index] ?? "";
          fit(gap);
        }
      },
      mark(where, kind = "error") {
        for (const [index, line] of lines.entries()) line.dataset.mark = index + 1 === where?.line ? kind : "";
      },
      goTo({ line }) {
        const found = lines[(line ?? 1) - 1];
        found?.scrollIntoView({ block: "nearest" });
        found?.querySelector("input")?.focus();
      },
    };
  });
}

// Writing a comment, or picking an earlier one.

import { el, quietButton, row } from "../dom";
import { Part, releaseFocus } from "./part";

const OFFERED = 5;
const MOST_CHARACTERS = 2000;

export class CommentForm {
  private readonly text = el("textarea", { id: "comment", rows: 2, maxlength: MOST_CHARACTERS, dir: "auto" });
  private readonly line = el("input", { type: "number", min: 1, id: "comment-line" });
  private readonly offers = new Part({ class: "used-comments", role: "group", "aria-label": "Earlier comments" });
  private used: string[] = [];
  readonly element: HTMLFormElement = el(
    "form",
    { class: "stack tight" },
    el("label", { class: "field" }, "Comment", this.text),
    row(el("label", { class: "row small" }, "On line", this.line), el("button", { class: "button small" }, "Add it")),
    this.offers.element,
  );

  constructor(private readonly add: (text: string, line: number | null) => void) {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.finish();
    });
    this.element.addEventListener("keydown", (event) => this.press(event));
    this.text.addEventListener("input", () => this.offer());
  }

  /** `lines` is how many the answer has. */
  show(used: string[], lines: number): void {
    this.used = used;
    this.line.max = String(lines);
    this.offer();
  }

  open(line?: number): void {
    if (line) this.line.value = String(line);
    this.text.focus();
  }

  /** Adds what has been typed, so that moving on never loses it. */
  flush(): void {
    const [text, line] = [this.text.value.trim(), this.line.validity.valid ? this.line.valueAsNumber : 0];
    this.element.reset();
    if (text) this.add(text, line || null);
  }

  private finish(): void {
    this.flush();
    this.leave();
  }

  private leave(): void {
    this.offer();
    releaseFocus();
  }

  private press(event: KeyboardEvent): void {
    const stops = [this.text, ...this.offers.element.querySelectorAll("button")];
    const at = stops.indexOf(event.target as HTMLTextAreaElement);
    const isAtEnd = at > 0 || this.text.selectionStart === this.text.value.length;
    // eslint-disable-next-line baseline/use-baseline -- Where it is missing, Enter ends the comment as usual.
    if (event.isComposing) return;
    if (event.key === "Escape") this.leave();
    else if (event.key === "Enter" && at === 0 && !event.shiftKey) this.finish();
    else if (event.key === "ArrowDown" && at >= 0 && isAtEnd) stops[at + 1]?.focus();
    else if (event.key === "ArrowUp" && at > 0) stops[at - 1]?.focus();
    else return;
    event.preventDefault();
  }

  private offer(): void {
    const words = this.text.value.toLowerCase().split(/\s+/);
    const offered = this.used.filter((it) => words.every((word) => it.toLowerCase().includes(word))).slice(0, OFFERED);
    const pick = (text: string): void => {
      this.text.value = text;
      this.finish();
    };
    this.offers.show(offered, () => offered.map((text) => quietButton(text, () => pick(text), { title: text })));
  }
}

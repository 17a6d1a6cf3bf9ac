// The top of the marking page: the question, the place among its answers, and how many are left.

import { el, row, setEnabled, smallButton } from "../dom";
import type { Marker } from "./marker";
import { Part } from "./part";
import type { Question } from "./question";

interface Options {
  hidesNames: boolean;
  hideNames(hides: boolean): unknown;
  /** For an exam, the address of its live view, which knows who is still sitting it. */
  release: string | (() => unknown);
}

export class Toolbar {
  readonly element: HTMLElement;
  private readonly choice = el("select", { "aria-label": "Question" });
  private readonly steps = new Part({ class: "row" });
  private readonly left = new Part({ id: "left", role: "status" });
  private readonly release: HTMLElement;

  constructor(
    private readonly marker: Marker,
    { hidesNames, hideNames, release }: Options,
  ) {
    this.choice.append(...marker.questions.map(() => el("option")));
    this.choice.onchange = (): void => {
      this.choice.blur();
      marker.go(marker.questions[this.choice.selectedIndex] ?? marker.question);
    };
    const names = el("input", { type: "checkbox", checked: hidesNames });
    names.onchange = (): unknown => hideNames(names.checked);
    this.release =
      typeof release === "string"
        ? el("a", { class: "button small", href: release }, "Release in the live view")
        : smallButton("Release the marks", release, { id: "release" });
    const hiding = el("label", { class: "choice small" }, names, "Hide names");
    this.element = row(this.choice, this.steps.element, this.left.element, hiding, this.release);
    this.element.classList.add("marking-bar");
  }

  render(): void {
    const { questions, question, place } = this.marker;
    const title = (it: Question, at: number): string =>
      `${at + 1}. ${it.setup.title}${it.left > 0 ? ` (${it.left} left)` : ""}`;
    for (const [at, text] of questions.map(title).entries()) {
      const option = this.choice.options[at];
      if (option && option.text !== text) option.text = text;
    }
    if (document.activeElement !== this.choice) this.choice.selectedIndex = questions.indexOf(question);
    this.release.hidden = !questions.some((it) => it.hasUnreleased);

    const [position, count] = [place ? question.groups.indexOf(place.group) + 1 : 0, question.groups.length];
    const step = (label: string, by: number): HTMLElement => {
      const made = smallButton(by < 0 ? "←" : "→", () => this.marker.step(by), {
        id: `step${by}`,
        "aria-label": label,
      });
      setEnabled(made, position + by >= 1 && position + by <= count);
      return made;
    };
    this.steps.show([position, count], () =>
      position > 0 ? [step("Previous answer", -1), `${position} of ${count}`, step("Next answer", 1)] : [],
    );
    const inAll = questions.reduce((sum, it) => sum + it.left, 0);
    this.left.show([question.left, inAll], () => [
      inAll === 0
        ? "Nothing left to mark"
        : el("b", {}, question.left > 0 ? `${question.left} left` : "None left here"),
      inAll > question.left && `, ${inAll} in the unit`,
    ]);
  }
}

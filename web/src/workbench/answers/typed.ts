// Answers that are typed into one box, or picked from a list.

import { randomId } from "../../api";
import type { Presentation } from "../../api-types";
import { el, fill, VERBATIM } from "../../dom";
import type { BaseEditor, EditorOptions } from "../editor";
import { withCode } from "../explanation";
import { type Form, textsIn, withHistory } from "./history";

/** A box of text under `label`. */
export function textBox(
  host: HTMLElement,
  label: string,
  box: HTMLInputElement | HTMLTextAreaElement,
  changed: (isTyping: true) => void,
): Form {
  box.addEventListener("input", () => changed(true));
  host.append(el("label", { class: "field answer-part" }, label, box));
  return {
    read: () => box.value,
    show(source) {
      box.value = source;
    },
  };
}

export function short(host: HTMLElement, _: Presentation, options: EditorOptions): BaseEditor {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    options.onRun();
  };
  const form = host.appendChild(el("form", { onsubmit }));
  const box = el("input", { ...VERBATIM, autocorrect: "off", class: "code", maxlength: 500 });
  return withHistory(options, (changed) => textBox(form, "Your answer", box, changed));
}

export function written(host: HTMLElement, _: Presentation, options: EditorOptions): BaseEditor {
  const box = el("textarea", { rows: 9, dir: "auto" });
  return withHistory(options, (changed) => textBox(host, "Your answer", box, changed));
}

export function choice(
  host: HTMLElement,
  { options: texts, several }: Presentation,
  options: EditorOptions,
): BaseEditor {
  return withHistory(options, (changed) => {
    // A page may have several questions, and radio buttons of one name are one group.
    const [type, name] = [several ? "checkbox" : "radio", randomId()];
    const boxes = (texts ?? []).map((value) => el("input", { type, name, value, onchange: () => changed() }));
    const labels = boxes.map((box) =>
      el("label", { class: "choice option" }, box, el("span", { class: "written" }, ...withCode(box.value))),
    );
    const legend = el("legend", {}, several ? "Pick all that are right" : "Pick one");
    fill(host, el("fieldset", { class: "answer-part" }, legend, ...labels));
    return {
      read() {
        const picked = boxes.filter((box) => box.checked).map((box) => box.value);
        return picked.length ? JSON.stringify(picked) : "";
      },
      show(source) {
        const picked = textsIn(source);
        for (const box of boxes) box.checked = picked.includes(box.value);
      },
    };
  });
}

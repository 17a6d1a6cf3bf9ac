// A form's fields, as the API takes them. A field's default is what the server last had.

import type { Method } from "../api";
import { el } from "../dom";

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function requestOf(form: HTMLFormElement): [Method, string] {
  const chosen = form.querySelector<Field>("[data-in-path]")?.value ?? "";
  return (form.dataset.api ?? "").replace("{}", chosen).split(" ") as [Method, string];
}

/** Fills the form's place for saying that it is saved, if it has one. */
export function showSaved(form: HTMLFormElement, ...words: (Node | string)[]): void {
  form.querySelector(".saved")?.replaceChildren(...words);
}

/** A notice of why something was not saved, which outlasts a refresh. */
export function refusal(why: string): HTMLElement {
  return el("p", { class: "notice bad refusal", role: "alert", "data-local": true }, why);
}

export function fieldValue(field: Field): unknown {
  if (field.type === "checkbox") return field.matches(":checked");
  if (field.type === "datetime-local") return field.value || null;
  if ("json" in field.dataset) return JSON.parse(field.value);
  if ("share" in field.dataset) return Number(field.value) / Number(field.getAttribute("max"));
  if (field.type === "number") return field.value === "" ? null : Number(field.value);
  return field.value;
}

export function isEdited(field: Field): boolean {
  if (field instanceof HTMLSelectElement) {
    const preset = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(preset, 0);
  }
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked !== field.defaultChecked;
  // A date that is half typed has no value yet.
  return field.value !== field.defaultValue || field.validity.badInput;
}

export function isField(node: Node): node is Field {
  return node instanceof Element && node.matches("input, textarea, select");
}

/** Copies the server's new value into an edited field's default, and keeps the edit. */
export function copyDefault(from: Field, to: Field): void {
  if (to instanceof HTMLSelectElement) {
    const edit = to.value;
    to.replaceChildren(...[...from.children].map((option) => option.cloneNode(true)));
    if ([...to.options].some((option) => option.value === edit)) to.value = edit;
  } else if (to.type === "checkbox") to.toggleAttribute("checked", from.hasAttribute("checked"));
  else to.defaultValue = from.value;
}

// Saves each field of a `<form data-api="PATCH /path" data-auto>` as it changes. A field that could
// not be saved keeps its warning until it is, whatever becomes of the others. The form's dates are
// sent together, because one may fit only once another has moved too.

import { type ApiError, api } from "../api";
import { el } from "../dom";
import { Timer } from "../timer";
import { type Field, fieldValue, isEdited, isField, refusal, requestOf, showSaved } from "./fields";
import { refresh } from "./refresh";

/** Typing a date changes it at every key. Only the date that the teacher settles on is sent. */
const TYPING_PAUSE_MS = 700;
const RETRY_MS = 3000;
/** More than the browser's time zone can differ from the class's. */
const DAY_MS = 24 * 60 * 60 * 1000;
const UNFINISHED = "Finish the date and time, or clear it.";

const warnings = new WeakMap<Field, HTMLElement>();
/** Saves are sent one at a time, so that the last change wins. */
let sending: Promise<unknown> = Promise.resolve();

export function saveOnChange(): void {
  const followed = new WeakSet<Field>();
  // A refresh can add fields, so each field gets its listeners when it is first used.
  const takeUp = ({ target }: Event) => {
    if (!(target instanceof Node) || !isField(target) || followed.has(target)) return;
    if (!target.form?.matches("[data-auto]")) return;
    followed.add(target);
    follow(target.form, target);
  };
  for (const kind of ["focusin", "change"]) document.addEventListener(kind, takeUp, true);
  addEventListener("beforeunload", (event) => {
    const typing = document.activeElement?.closest<Field>("[data-auto] input");
    if (document.querySelector("[data-auto] .refusal") || (typing && isEdited(typing))) event.preventDefault();
  });
}

function follow(form: HTMLFormElement, field: Field): void {
  const timer = new Timer(() => save());
  const save = (): void => {
    timer.cancel();
    sending = sending.then(() => send(form, field, () => timer.start(RETRY_MS)));
  };
  field.addEventListener("change", () => {
    timer.cancel();
    showSaved(form);
    if (!isDate(field)) save();
    else if (new Date(field.value).getTime() > Date.now() + DAY_MS) timer.start(TYPING_PAUSE_MS);
    // A date that is only half typed must not open an exam, or close a piece of work.
    else showSaved(form, el("span", { class: "muted" }, "Press Enter, or leave the field, to save."));
  });
  field.addEventListener("blur", save);
  field.addEventListener("keydown", (event) => (event as KeyboardEvent).key === "Enter" && save());
}

const isDate = (field: Field): boolean => field.type === "datetime-local";

/** A field with a warning counts as unsaved, because after a failure the server's value is unknown. */
const isUnsaved = (field: Field): boolean => isEdited(field) || Boolean(warnings.get(field)?.isConnected);

async function send(form: HTMLFormElement, changed: Field, retry: () => void): Promise<void> {
  if (!changed.checkValidity()) {
    if (document.activeElement !== changed) warn(form, changed, UNFINISHED);
    return;
  }
  if (!isUnsaved(changed)) return form.querySelector(".saved .muted")?.remove();
  const isSettled = (field: Field) => field === changed || (isDate(field) && field !== document.activeElement);
  const together = isDate(changed) ? [...form.querySelectorAll("input")].filter(isSettled) : [changed];
  const fields = together.filter((field) => field.checkValidity() && isUnsaved(field));
  const body = Object.fromEntries(fields.map((field) => [field.name, fieldValue(field)]));
  try {
    await api(...requestOf(form), body, { keepalive: true });
  } catch (error) {
    if ([0, 502, 503].includes((error as ApiError).status)) retry();
    return warn(form, changed, (error as Error).message);
  }
  for (const field of fields) {
    setDefault(field, body[field.name]);
    warnings.get(field)?.remove();
  }
  if (!form.querySelector(".refusal")) showSaved(form, "✓ Saved");
  // The change is already saved. A failed refresh only leaves other tabs' changes unseen.
  refresh().catch(() => {});
}

/** Makes the saved value the field's default. What the field shows stays, since it may have been edited again. */
function setDefault(field: Field, sent: unknown): void {
  if (field instanceof HTMLSelectElement) {
    const shown = field.value;
    for (const option of field.options) option.defaultSelected = option.value === String(sent);
    field.value = shown;
  } else if (field.type === "checkbox") field.toggleAttribute("checked", sent === true);
  else field.defaultValue = String(sent ?? "");
}

function warn(form: HTMLFormElement, field: Field, why: string): void {
  const warning = warnings.get(field) ?? refusal("");
  const label = [...(field.labels?.[0]?.childNodes ?? [])].find((node) => node !== field && node.textContent?.trim());
  warning.textContent = `“${label?.textContent?.trim()}” is not saved. ${why}`;
  warnings.set(field, warning);
  showSaved(form);
  form.append(warning);
}

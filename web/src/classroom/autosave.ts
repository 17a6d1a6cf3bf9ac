// Saves each field of a `<form data-api="PATCH /path" data-auto>` by itself, as it changes. A field
// that could not be saved keeps its warning until it is, whatever becomes of the others.

import { api } from "../api";
import { el, find } from "../dom";
import { fieldValue, isEdited, requestOf } from "./fields";
import { refreshMain } from "./refresh";

/** Typing a date changes it at every key. Only the date that the teacher settles on is sent. */
const TYPING_PAUSE_MS = 700;
const UNFINISHED = "Finish the date and time, or clear it.";

export function saveOnChange(): void {
  const followed = new WeakSet<HTMLInputElement>();
  // A refresh can bring new fields, so each is taken up when it is first used.
  const takeUp = ({ target }: Event) => {
    if (!(target instanceof HTMLInputElement) || !target.form?.matches("[data-auto]") || followed.has(target)) return;
    followed.add(target);
    follow(target.form, target);
  };
  for (const kind of ["focusin", "change"]) document.addEventListener(kind, takeUp, true);
}

function follow(form: HTMLFormElement, input: HTMLInputElement): void {
  const status = find(".saved", form);
  const warning = el("p", { class: "notice bad refusal", role: "alert", "data-local": true });
  const warn = (why: string) => {
    warning.textContent = `“${input.labels?.[0]?.textContent?.trim()}” is not saved. ${why}`;
    status.replaceChildren();
    form.append(warning);
  };

  const send = async () => {
    if (!input.checkValidity()) return document.activeElement === input || warn(UNFINISHED);
    // After a failure, it is not known what the server has.
    if (!isEdited(input) && !warning.isConnected) return;
    const { value, checked } = input;
    try {
      await api(...requestOf(form), { [input.name]: fieldValue(input) }, { keepalive: true });
    } catch (error) {
      return warn((error as Error).message);
    }
    if (input.type === "checkbox") input.defaultChecked = checked;
    else input.defaultValue = value;
    warning.remove();
    if (!form.querySelector(".refusal")) status.replaceChildren("✓ Saved");
    // The change is already saved. A failed refresh only leaves other tabs' changes unseen.
    refreshMain().catch(() => {});
  };

  let timer: ReturnType<typeof setTimeout> | undefined;
  let sending: Promise<unknown> = Promise.resolve();
  const save = () => {
    clearTimeout(timer);
    // One after the other, so that the last change is the one that stays.
    sending = sending.then(send);
  };
  input.addEventListener("change", () => {
    status.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(save, input.type === "checkbox" ? 0 : TYPING_PAUSE_MS);
  });
  input.addEventListener("blur", save);
}

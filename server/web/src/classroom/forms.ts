// Sends a `<form data-api="METHOD /path">` to the JSON API. A refusal appears in the form, which
// keeps what was typed.
//
//   data-confirm  a question to ask first
//   data-auto     send on every change, and stay on the page
//   data-then     where to go afterwards: a path ({id} is the answer's), "reload" or "stay"
//   data-cards    the page on which to show the cards in the answer

import { api } from "../api";
import { el } from "../dom";
import { type Card, openCards } from "./cards";

type Method = Parameters<typeof api>[0];
type Answer = Partial<Card> & { cards?: Card[] };

/** Typing a date changes it at every key. Only the date that the teacher settles on is sent. */
const TYPING_PAUSE_MS = 700;

export function watchForms(): void {
  document.addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (!form.dataset.api) return;
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    if (!form.dataset.confirm || confirm(form.dataset.confirm)) void send(form);
  });
  for (const form of document.querySelectorAll<HTMLFormElement>("form[data-auto]")) saveOnChange(form);
  chooseOwnTimeZone();
}

function saveOnChange(form: HTMLFormElement): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let sending = Promise.resolve();
  const save = () => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    // One after the other, so that the last change is the one that stays.
    if (form.checkValidity()) sending = sending.then(() => send(form));
  };
  form.addEventListener("change", (event) => {
    tell(form, "");
    clearTimeout(timer);
    timer = setTimeout(save, (event.target as HTMLInputElement).type === "checkbox" ? 0 : TYPING_PAUSE_MS);
  });
  form.addEventListener("focusout", () => {
    if (!form.checkValidity()) tell(form, "Not saved: finish the date and time");
    save();
  });
}

async function send(form: HTMLFormElement): Promise<void> {
  const [method, path] = (form.dataset.api ?? "").split(" ") as [Method, string];
  form.querySelector(":scope > .refusal")?.remove();
  form.setAttribute("aria-busy", "true");
  try {
    const body = method === "DELETE" ? undefined : fieldsOf(form);
    proceed(form, (await api<Answer | undefined>(method, path, body, { keepalive: "auto" in form.dataset })) ?? {});
  } catch (error) {
    form.append(el("p", { class: "notice bad refusal", role: "alert" }, (error as Error).message));
    form.removeAttribute("aria-busy");
  }
}

function fieldsOf(form: HTMLFormElement): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const input of form.querySelectorAll<HTMLInputElement>("[name]")) {
    if ("list" in input.dataset) {
      const list = (fields[input.name] ?? []) as string[];
      fields[input.name] = input.checked || input.type === "hidden" ? [...list, input.value] : list;
    } else if (input.type === "checkbox") fields[input.name] = input.checked;
    else if ("percent" in input.dataset) fields[input.name] = input.valueAsNumber / 100;
    else if (input.type === "datetime-local") fields[input.name] = input.value || null;
    else fields[input.name] = input.value;
  }
  return fields;
}

function proceed(form: HTMLFormElement, answer: Answer): void {
  const next = form.dataset.then ?? ("auto" in form.dataset ? "stay" : "reload");
  const link = form.querySelector<HTMLInputElement>("[data-answer=link]");
  form.removeAttribute("aria-busy");
  if (form.dataset.cards) {
    form.reset();
    openCards(form.dataset.cards, answer.cards ?? [answer as Card]);
  } else if (link && answer.link) {
    link.value = answer.link;
    link.closest("[hidden]")?.removeAttribute("hidden");
    link.select();
  } else if (next === "stay") {
    tell(form, "✓ Saved");
  } else {
    // The form stays busy while the page is left, so that a double click sends it once.
    form.setAttribute("aria-busy", "true");
    if (next === "reload") location.replace(location.pathname + location.search);
    else location.assign(next.replace("{id}", answer.id ?? ""));
  }
}

function tell(form: HTMLFormElement, status: string): void {
  form.querySelector(".saved")?.replaceChildren(status);
}

function chooseOwnTimeZone(): void {
  const menu = document.querySelector<HTMLSelectElement>("select[data-own-zone]");
  if (!menu) return;
  // Browsers and servers spell some zones differently, such as Calcutta and Kolkata.
  const spelling = (timeZone?: string) => {
    try {
      return new Intl.DateTimeFormat("en", timeZone ? { timeZone } : {}).resolvedOptions().timeZone;
    } catch {
      return null;
    }
  };
  const own = spelling();
  const zones = [...menu.options].map((option) => option.value);
  menu.value = zones.find((zone) => zone === own) ?? zones.find((zone) => spelling(zone) === own) ?? "UTC";
}

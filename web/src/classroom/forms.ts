// Sends a `<form data-api="METHOD /path">` to the JSON API, and then brings the page up to date.
// A refusal appears in the form. What has been typed stays, in this form and in the others.
//
//   data-confirm  a question to ask first
//   data-auto     save each field as it changes; see `autosave.ts`
//   data-then     what to do instead of updating the page: go to a path ({id} or {slug} is the answer's), "reload" or "stay"
//   data-refresh  the one part of the page to bring up to date
//   data-cards    the page on which to show the cards in the answer
//
// A field named `a.b` is sent as `b` within `a`. Ticks with `data-list` make one list, which
// `data-list="optional"` leaves out while it is empty. The value of a field with `data-in-path` takes
// the place of `{}` in the path. One with `data-json` is read as JSON. A PATCH holds only edited fields, and
// those that are `hidden` or have `data-always`.
//
// A form may hold a `<template data-before="SELECTOR">` with a notice. It is shown before that element
// when the form succeeds. An element in it with `data-value="NAME"` shows that field of the answer or of
// the form. The notice goes when the next form is sent, unless it has a box to copy from. A notice with
// a `data-key` takes the place of an earlier one with that key.

import { api } from "../api";
import type { Card } from "../api-types";
import { find } from "../dom";
import { openCards } from "./cards";
import { type Field, fieldValue, isEdited, refusal, requestOf, showSaved } from "./fields";
import { refresh } from "./refresh";

type Answer = Partial<Card> & { cards?: Card[]; slug?: string };

/** `afterSending` can redo what a script had changed in the page. */
export function watchForms(afterSending?: () => void): void {
  document.addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (!form.dataset.api) return;
    event.preventDefault();
    if (form.hasAttribute("aria-busy") || "auto" in form.dataset) return;
    if (!form.dataset.confirm || confirm(form.dataset.confirm)) void send(form).then(afterSending);
  });
}

async function send(form: HTMLFormElement): Promise<void> {
  const [method, path] = requestOf(form);
  form.querySelector(":scope > .refusal")?.remove();
  showSaved(form);
  document.querySelector("[data-outcome]")?.remove();
  form.setAttribute("aria-busy", "true");
  try {
    const body = method === "DELETE" ? undefined : bodyOf(form, method === "PATCH");
    const answer = (await api<Answer | undefined>(method, path, body)) ?? {};
    // A link or a token cannot be asked for again, so it is shown even if the page stays out of date.
    await proceed(form, answer).finally(() => showOutcome(form, { ...body, ...answer }));
    showSaved(form, "✓ Saved");
  } catch (error) {
    form.appendChild(refusal((error as Error).message)).scrollIntoView({ block: "nearest" });
    form.removeAttribute("aria-busy");
  }
}

/** A PATCH holds only what was edited, so that it cannot undo what another tab has changed. */
function bodyOf(form: HTMLFormElement, isChange: boolean): Record<string, unknown> {
  const body: Record<string, unknown> = {};
  for (const field of form.querySelectorAll<Field>("[name]:not([type=radio]), [name]:checked")) {
    if ("list" in field.dataset) {
      const list = (body[field.name] ?? []) as string[];
      if (field.matches(":checked, [type=hidden], select") && field.value) list.push(field.value);
      if (list.length > 0 || field.dataset.list !== "optional") body[field.name] = list;
    } else if (!isChange || field.hidden || "always" in field.dataset || isEdited(field)) {
      const [name = "", inner] = field.name.split(".");
      body[name] = inner ? { ...(body[name] as object), [inner]: fieldValue(field) } : fieldValue(field);
    }
  }
  return body;
}

async function proceed(form: HTMLFormElement, answer: Answer): Promise<void> {
  const next = form.dataset.then;
  // The form stays busy while the page is left, so that a double click sends it once.
  if (form.dataset.cards) {
    form.reset();
    return openCards(form.dataset.cards, answer.cards ?? [answer as Card]);
  }
  if (next === "reload") return location.replace(location.pathname + location.search);
  if (next?.startsWith("/"))
    return location.assign(next.replace("{id}", answer.id ?? "").replace("{slug}", answer.slug ?? ""));
  if (next !== "stay") {
    await refresh(form.dataset.refresh).catch(() => {
      throw new Error("That was saved, but this page could not be brought up to date. Reload it.");
    });
  }
  form.reset();
  form.removeAttribute("aria-busy");
  if (answer.link) showLink(answer.link);
}

function showOutcome(form: HTMLFormElement, values: Record<string, unknown>): void {
  const template = form.querySelector("template");
  if (!template?.dataset.before) return;
  const notice = find("*", document.importNode(template.content, true));
  notice.toggleAttribute("data-local");
  notice.toggleAttribute("data-outcome", !notice.querySelector("input"));
  if (notice.dataset.key) document.querySelector(`[data-key="${notice.dataset.key}"]`)?.remove();
  find(template.dataset.before).before(notice);
  for (const slot of notice.querySelectorAll<HTMLElement>("[data-value]")) {
    const value = String(values[slot.dataset.value ?? ""] ?? "");
    if (slot instanceof HTMLInputElement) {
      slot.value = value;
      slot.focus();
      slot.select();
    } else slot.textContent = value;
  }
}

/** The box is in the newest invitation's row, so cancelling that invitation removes it. */
function showLink(link: string): void {
  const box = find<HTMLInputElement>("[data-answer=link]");
  box.value = link;
  find("[data-new-link]").hidden = false;
  box.select();
}

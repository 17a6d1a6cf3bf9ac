// Signing out saves what is waiting, and asks first if it cannot.

import { onNextSuccess, pause } from "../api";
import { button, type Child, el, fill, find } from "../dom";
import type { Entry } from "../saving/outbox";
import * as outbox from "../saving/outbox";
import { onOutcome, outcomeOf, sendAll, unsaved } from "../saving/sender";
import { signInLink } from "./sign-in";
import { clearAllTabs } from "./tabs";

const LAST_SAVE_MS = 3000;

export function watchSignOut(): void {
  const form = document.querySelector<HTMLFormElement>("#sign-out");
  if (form) new SignOut(form);
}

class SignOut {
  private readonly notice = el("div", { role: "alert", tabindex: -1 });
  private isWarning = false;

  constructor(private readonly form: HTMLFormElement) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.saveAndLeave();
    });
    onOutcome(() => this.followSaving());
    outbox.watchOtherTabs(() => this.followSaving());
  }

  private async saveAndLeave(): Promise<void> {
    await Promise.race([sendAll(), pause(LAST_SAVE_MS)]);
    if (unsaved().length) this.warn(unsaved());
    else await this.leave("keep");
  }

  private async leave(unsavedWork: "keep" | "delete"): Promise<void> {
    // A text in conflict is among the earlier drafts already.
    const done = outbox.entries().filter((entry) => unsavedWork === "delete" || outcomeOf(entry)?.state === "conflict");
    const answer = await fetch(this.form.action, { method: "POST" }).catch(() => null);
    if (!answer?.redirected) {
      const why = el(
        "p",
        {},
        "You are still signed in, because Pegboard can't be reached. Check the Wi-Fi and try again.",
      );
      this.show("bad", why);
      onNextSuccess(() => why.isConnected && this.offerAgain("Pegboard is back. You are still signed in."));
      return;
    }
    done.forEach(outbox.remove);
    clearAllTabs(answer.url);
  }

  private warn(entries: Entry[]): void {
    const hasEnded = entries
      .map(outcomeOf)
      .some((outcome) => outcome?.state === "failed" && outcome.error.status === 401);
    const canWait = entries.every(outbox.outlivesPage);
    const titles = new Map(entries.map(({ origin }) => [origin.title, origin.href]));
    const heading = hasEnded
      ? "Wait! Your sign-in has ended, and this work is not saved:"
      : "Wait! You are still signed in, because this work is not saved yet:";
    const small = { class: "button small" };
    this.show(
      "warn",
      el("p", {}, el("strong", {}, heading)),
      el("ul", {}, ...[...titles].map(([title, href]) => el("li", {}, el("a", { href }, title)))),
      el(
        "p",
        {},
        canWait
          ? "It can wait on this computer, hidden from others. It will be saved when you next sign in here."
          : "This computer has no room to keep it. If you sign out now, it will be lost.",
      ),
      el(
        "div",
        { class: "row" },
        hasEnded
          ? Object.assign(signInLink("Sign in again to save it"), { className: "button small primary" })
          : button("Stay signed in", () => this.hide(), { class: "button small primary" }),
        canWait && button("Leave it here and sign out", () => this.leave("keep"), small),
        button("Delete it and sign out", () => this.leave("delete"), { class: "button small quiet" }),
      ),
    );
    this.isWarning = true;
  }

  private followSaving(): void {
    if (this.isWarning && !unsaved().length) this.offerAgain("Your work is saved now. You are still signed in.");
  }

  private offerAgain(message: string): void {
    const small = { class: "button small" };
    const again = button("Sign out now", () => this.saveAndLeave(), { class: "button small primary" });
    const row = el(
      "div",
      { class: "row" },
      el("span", { class: "grow" }, message),
      again,
      button("Stay signed in", () => this.hide(), small),
    );
    this.render("info", row);
  }

  private show(tone: string, ...content: Child[]): void {
    this.render(tone, ...content);
    find("main").prepend(this.notice);
    this.notice.focus();
  }

  private render(tone: string, ...content: Child[]): void {
    this.isWarning = false;
    this.notice.className = `notice sign-out-notice stack tight ${tone}`;
    fill(this.notice, ...content);
  }

  private hide(): void {
    this.isWarning = false;
    this.notice.remove();
  }
}

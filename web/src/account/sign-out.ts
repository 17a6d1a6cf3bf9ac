// Signing out first saves any unsent work, and asks the user if that fails. It also works without the server.

import { pause, timeout } from "../api";
import { button, type Child, el, fill, find, notice, quietButton, row, smallButton } from "../dom";
import type { Entry } from "../saving/outbox";
import * as outbox from "../saving/outbox";
import { dropAtSignOut, onOutcome, outcomeOf, sendAll, unsaved } from "../saving/sender";
import { signInLink } from "./sign-in";
import { clearAllTabs } from "./tabs";

const PATIENCE_MS = 3000;

export function watchSignOut(): void {
  const form = document.querySelector<HTMLFormElement>("#sign-out");
  if (form) new SignOut(form);
}

/** Shows a stand-in for the sign-in page at `next` until the server can be reached. */
async function waitForServer(next: string): Promise<void> {
  const { system } = document.body.dataset;
  const reminder = `Your school account is still signed in to ${system}. If others use this computer, sign out there too.`;
  const card = el(
    "section",
    { class: "card stack", role: "status" },
    el("h1", {}, "You are signed out"),
    el("p", {}, "Pegboard can't be reached just now. The next person can sign in here as soon as it is back."),
    system && notice("warn", reminder),
  );
  document.body = el("body", {}, el("main", { class: "narrow" }, card));
  document.title = "Signed out · Pegboard";
  history.replaceState(null, "", next);
  while (!(await fetch("/readyz", { signal: timeout(PATIENCE_MS) }).catch(() => null))?.ok) await pause(PATIENCE_MS);
  location.reload();
}

class SignOut {
  private readonly notice = el("div", { role: "alert", tabindex: -1 });

  constructor(private readonly form: HTMLFormElement) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.saveAndLeave();
    });
    onOutcome(() => this.followSaving());
    outbox.watchOtherTabs(() => this.followSaving());
  }

  private async saveAndLeave(): Promise<void> {
    await Promise.race([sendAll(), pause(PATIENCE_MS)]);
    if (unsaved().length) this.warn(unsaved());
    else await this.leave("keep");
  }

  private async leave(unsavedWork: "keep" | "delete"): Promise<void> {
    dropAtSignOut(unsavedWork);
    // The server ends the sign-in at the first request that carries this cookie, however late that comes.
    // biome-ignore lint/suspicious/noDocumentCookie: The Cookie Store API needs HTTPS.
    document.cookie = "pegboard-signed-out=1; path=/; samesite=lax";
    const { action } = this.form;
    clearAllTabs(async () => {
      const answer = await fetch(action, { method: "POST", signal: timeout(PATIENCE_MS) }).catch(() => null);
      if (answer?.redirected) location.replace(answer.url);
      else await waitForServer(`/sign-in${new URL(action).search || "?signed-out"}`);
    });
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
    const outlook = canWait
      ? "It can wait on this computer, hidden from others. It will be saved when you next sign in to your class here."
      : "This computer has no room to keep it. If you sign out now, it will be lost.";
    this.render(
      "warn",
      el("p", {}, el("strong", {}, heading)),
      el("ul", {}, ...[...titles].map(([title, href]) => el("li", {}, el("a", { href }, title)))),
      el("p", {}, outlook),
      row(
        hasEnded
          ? Object.assign(signInLink("Sign in again to save it"), { className: "button small primary" })
          : button("Stay signed in", () => this.notice.remove(), { class: "button small primary" }),
        canWait && smallButton("Leave it here and sign out", () => this.leave("keep")),
        quietButton("Delete it and sign out", () => this.leave("delete")),
      ),
    );
    find("main").prepend(this.notice);
    this.notice.focus();
  }

  private followSaving(): void {
    const isWarning = this.notice.matches("main > .warn");
    if (!isWarning || unsaved().length) return;
    const message = el("span", { class: "grow" }, "Your work is saved now. You are still signed in.");
    const again = button("Sign out now", () => this.saveAndLeave(), { class: "button small primary" });
    const stay = smallButton("Stay signed in", () => this.notice.remove());
    this.render("info", row(message, again, stay));
  }

  private render(tone: string, ...content: Child[]): void {
    this.notice.className = `notice sign-out-notice stack tight ${tone}`;
    fill(this.notice, ...content);
  }
}

// Says whether the working copy is saved, and asks what to do when somebody else has changed it.

import { signInLink } from "../account/sign-in";
import type { ApiError } from "../api";
import type { ItemState, WorkingCopy as Stored } from "../api-types";
import { button, type Child, el, fill, find } from "../dom";
import { shortTime } from "../format";
import type { Status, WorkingCopy } from "./working-copy";

const SAVED: Record<ItemState, string> = {
  unpublished: "✓ Saved, and not published",
  changed: "✓ Saved. Students have the earlier revision",
  published: "✓ Published",
};

export function showStatus(copy: WorkingCopy, status: Status): void {
  const words = status.is === "saved" ? SAVED[status.state] : status.is === "saving" ? "Saving…" : "Not saved";
  find("#saving").textContent = copy.canChange ? words : "Read-only";
  const notices = find("#notices");
  if (status.is === "conflict") fill(notices, conflict(copy, status.theirs, status.paths));
  else if (status.is !== "failed") fill(notices);
  else {
    const notice = el("p", { class: "notice bad", role: "alert" }, ...failure(status.error));
    // Each retry fails alike, and a screen reader must not say so again.
    if (notices.textContent !== notice.textContent) fill(notices, notice);
  }
}

function failure(error: ApiError): Child[] {
  if (error.status === 401)
    return ["You are not signed in any more. ", signInLink("Sign in again"), " in this tab to save."];
  const outlook = error.isTemporary ? " Keep this tab open, and it will be saved as soon as it can be." : "";
  return [`Your changes are not saved. ${error.message}${outlook}`];
}

function conflict(copy: WorkingCopy, theirs: Stored, paths: string[]): HTMLElement {
  const theirFile = (path: string): HTMLElement =>
    el(
      "details",
      {},
      el("summary", {}, "Their ", el("code", {}, path)),
      el("pre", { tabindex: 0 }, theirs.files[path] ?? "They have no text of that name."),
    );
  return el(
    "div",
    { class: "notice bad stack tight", role: "alert" },
    el(
      "p",
      {},
      el("strong", {}, el("bdi", {}, theirs.saved_by), ` saved this at ${shortTime(theirs.saved_at ?? Date.now())}`),
      ", in another tab or on another computer. Your latest changes are not saved. If you keep yours, they replace only these:",
    ),
    ...paths.map(theirFile),
    el(
      "div",
      { class: "row" },
      button("Keep my changes", () => copy.resolve(theirs, true), { class: "button small" }),
      button("Drop my changes", () => copy.resolve(theirs, false), { class: "button small" }),
    ),
  );
}

/** Signing out clears the tab, and with it whatever is not saved. */
export function saveBeforeSignOut(copy: WorkingCopy): void {
  const form = find<HTMLFormElement>("#sign-out");
  let isAgreed = false;
  const hold = async (event: Event): Promise<void> => {
    if (event.target !== form || isAgreed || !copy.isEdited) return;
    event.preventDefault();
    event.stopPropagation();
    isAgreed = (await copy.flush()) || confirm("Your latest changes are not saved. Sign out and lose them?");
    if (isAgreed) find("button", form).click();
    isAgreed = false;
  };
  document.addEventListener("submit", hold, true);
}

// Says whether the working copy is saved, and asks what to do when somebody else has changed it.

import { signInLink } from "../account/sign-in";
import type { ApiError } from "../api";
import type { ItemState, WorkingCopy as Stored } from "../api-types";
import { alertNotice, type Child, el, figure, fill, find, row, smallButton } from "../dom";
import { shortTime } from "../format";
import { preview } from "../workbench/earlier-drafts";
import { clashLabel, fromFirstDifference } from "./field-names";
import type { Clash } from "./merge";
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
  if (status.is === "conflict") fill(notices, conflict(copy, status.theirs, status.clashes));
  else if (status.is !== "failed") fill(notices);
  else {
    const warning = alertNotice("bad", ...failure(status.error, status.isKept));
    // An unchanged notice is left in place, so that a screen reader does not repeat it at each retry.
    if (notices.textContent !== warning.textContent) fill(notices, warning);
  }
}

function failure(error: ApiError, isKept: boolean): Child[] {
  if (error.status === 401)
    return ["You are not signed in any more. ", signInLink("Sign in again"), " in this tab to save."];
  return [
    `Your changes are not saved. ${error.message}`,
    error.isTemporary && " Keep this tab open, and they will be saved as soon as they can be.",
    !isKept && " Do not reload it, because the browser has no room to keep all of them.",
  ];
}

function conflict(copy: WorkingCopy, theirs: Stored, clashes: Clash[]): HTMLElement {
  const side = (clash: Clash, heading: string, whose: "mine" | "theirs"): HTMLElement => {
    const text =
      clash.isBinary && clash[whose] ? "A file that is not text" : fromFirstDifference(clash, whose) || "Nothing";
    const shown = clash.name === "starter.json" ? preview("blocks", String(clash[whose])) : preview("python", text);
    return figure(`${clashLabel(clash, copy.isLesson)}: ${heading}`, shown);
  };
  return el(
    "div",
    { class: "notice bad stack tight", role: "alert" },
    el(
      "p",
      {},
      el("strong", {}, el("bdi", {}, theirs.saved_by), ` saved this at ${shortTime(theirs.saved_at ?? Date.now())}`),
      ". You have both changed what is below. The text that you do not choose goes under Revisions, and all other changes stay.",
    ),
    ...clashes.map((clash) =>
      el("div", { class: "columns clash" }, side(clash, "yours", "mine"), side(clash, "theirs", "theirs")),
    ),
    row(
      smallButton("Keep my changes", () => copy.resolve(theirs, "mine")),
      smallButton("Drop my changes", () => copy.resolve(theirs, "theirs")),
    ),
  );
}

/** Saves before signing out, which clears the tab, and before forms such as Copy, which use the server's files. */
export function saveBeforeLeaving(copy: WorkingCopy): void {
  let isAgreed = false;
  const hold = async (event: Event): Promise<void> => {
    const form = event.target as HTMLFormElement;
    const isSignOut = form.id === "sign-out";
    if (!(isSignOut || form.dataset.then) || isAgreed || !copy.isEdited) return;
    event.preventDefault();
    event.stopPropagation();
    isAgreed =
      (await copy.flush()) || (isSignOut && confirm("Your latest changes are not saved. Sign out and lose them?"));
    if (isAgreed) find("button", form).click();
    isAgreed = false;
  };
  document.addEventListener("submit", hold, true);
}

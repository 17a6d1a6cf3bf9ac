// The page before and after a sitting. It follows the teacher, who may open, reopen or release the exam.

import { api, pause } from "../api";
import { refresh } from "../classroom/refresh";
import { fill, find } from "../dom";
import { sendAll } from "../saving/sender";
import { errorNotice } from "../workbench/request-errors";

const LOOK_EVERY_MS = 3000;

/** Loads the exam's next stage, from its top. */
export function turnPage(): void {
  history.replaceState(null, "", location.pathname);
  scrollTo(0, 0);
  location.reload();
}

export function followCover(cover: HTMLElement): void {
  cover.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.matches("[data-start]")) void start(cover.dataset.unit ?? "");
  });
  if ("follows" in cover.dataset) void follow();
}

async function start(unit: string): Promise<void> {
  try {
    // Other work cannot be saved during the exam.
    await sendAll();
    await api("POST", `/units/${unit}/sitting`);
    turnPage();
  } catch (error) {
    fill(find("#problem"), errorNotice(error));
  }
}

async function follow(): Promise<void> {
  for (;;) {
    await pause(LOOK_EVERY_MS);
    // While the server cannot be reached, the page stays as it is.
    if (!document.hidden) await refresh("#cover", turnPage).catch(() => {});
  }
}

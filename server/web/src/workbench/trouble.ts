// What a student sees when the server is busy, away or says no.

import { ApiError, whoId } from "../api";
import { el, fill } from "../dom";

const MOST_WAITS = 5;

export const mayRun: boolean = whoId !== null || "guests" in document.body.dataset;

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Sends a request. When the server asks for a pause, counts it down in `place` and sends the request again. */
export async function patiently<Answer>(
  send: () => Promise<Answer>,
  place: HTMLElement,
  isWanted: () => boolean = () => true,
): Promise<Answer> {
  for (let waits = 0; ; waits++) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 429 || waits === MOST_WAITS || !isWanted()) throw error;
      const clock = el("strong", { role: "timer" });
      fill(place, el("p", { class: "notice warn", role: "status" }, `${error.message} `, clock));
      for (let left = error.retryAfter ?? 5; left > 0; left--) {
        clock.textContent = `Trying again in ${left} ${left === 1 ? "second" : "seconds"}.`;
        await pause(1000);
        if (!isWanted()) throw error;
      }
    }
  }
}

export function troubleNotice(error: unknown): HTMLElement {
  if (!(error instanceof ApiError)) throw error;
  const notice = el("p", { class: "notice warn", role: "alert" });
  if (error.status === 401) fill(notice, "You are not signed in any more. ", signInLink("Sign in again"), " to go on.");
  else if (error.isTemporary) fill(notice, `${error.message} Your code is still here, so you can try again soon.`);
  else fill(notice, error.message);
  return notice;
}

export function signInLink(text: string): HTMLElement {
  return el("a", { href: `/sign-in?next=${encodeURIComponent(location.pathname)}` }, text);
}

// What a student sees when the server is busy, cannot be reached or refuses a request.

import { signInLink } from "../account/sign-in";
import { ApiError, onNextSuccess, pause, personId } from "../api";
import { alertNotice, type Child, el, fill } from "../dom";
import { counted } from "../format";
import { withCode } from "./explanation";

const MAX_RETRIES = 5;

export const mayRun: boolean = personId !== null || "guests" in document.body.dataset;

/** Sends a request. When the server asks for a pause, counts it down in `place` and sends the request again. */
export async function retryWhenBusy<Answer>(
  send: () => Promise<Answer>,
  place: HTMLElement,
  isCurrent: () => boolean = () => true,
): Promise<Answer> {
  for (let retries = 0; ; retries++) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 429 || retries === MAX_RETRIES || !isCurrent()) throw error;
      const clock = el("strong", { role: "timer" });
      fill(place, el("p", { class: "notice warn", role: "status" }, `${error.message} `, clock));
      for (let left = error.retryAfter ?? 5; left > 0; left--) {
        clock.textContent = `Trying again in ${counted(left, "second")}.`;
        await pause(1000);
        if (!isCurrent()) throw error;
      }
      fill(place);
    }
  }
}

/** Says why a request failed, and changes its words once the cause has passed. */
export function errorNotice(error: unknown): HTMLElement {
  if (!(error instanceof ApiError)) throw error;
  const shown = alertNotice("warn", ...errorMessage(error));
  if (error.status === 401 || [0, 502, 504].includes(error.status)) {
    onNextSuccess(() => {
      shown.className = "notice";
      fill(shown, "That did not get through. Your work is still here, and you can try again now.");
    });
  }
  return shown;
}

export function errorMessage(error: ApiError): Child[] {
  if (error.status === 401) return ["You are not signed in any more. ", signInLink("Sign in again"), " to go on."];
  return [
    error.isTemporary ? `${error.message} Your work is still here, so you can try again soon.` : error.message,
  ].flatMap(withCode);
}

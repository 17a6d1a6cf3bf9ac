// Sends an attempt and waits for its report. An idempotency key makes a resent attempt count once.

import { api, pause, randomId } from "../api";
import type { ShownAttempt } from "../api-types";
import { el, fill } from "../dom";
import { retryWhenBusy } from "../workbench/request-errors";

const POLL_GAP_MS = 500;

export class Tester {
  /** An attempt whose result never arrived. The server may have it all the same. */
  private unanswered: { source: string; key: string } | null = null;

  constructor(
    private readonly slug: string,
    private readonly variant: string,
    private readonly notices: HTMLElement,
  ) {}

  async test(source: string): Promise<ShownAttempt> {
    if (this.unanswered?.source !== source) this.unanswered = { source, key: randomId() };
    const headers = { "Idempotency-Key": this.unanswered.key };
    const send = (): Promise<ShownAttempt> =>
      api("POST", `/exercises/${this.slug}/attempts`, { source, variant: this.variant }, { headers });
    let attempt = await retryWhenBusy(send, this.notices);
    if (attempt.status === "queued") {
      const waiting = "Your work is handed in and waiting for its turn. The result will appear here.";
      fill(this.notices, el("p", { class: "notice", role: "status" }, waiting));
    }
    while (attempt.status === "queued") {
      await pause(POLL_GAP_MS);
      attempt = await api<ShownAttempt>("GET", `/attempts/${attempt.id}`, undefined, { headers: { Prefer: "wait=5" } });
    }
    this.unanswered = null;
    return attempt;
  }
}

// Shows the hint that a teacher has written for programs like the student's, as soon as there is one.

import { api, personId } from "../api";
import type { Attempt } from "../api-types";
import { el, fill } from "../dom";
import { Timer } from "../timer";

const RETRY_MS = 5000;

export class TeacherHint {
  readonly element: HTMLElement = el("div", { class: "teacher-hint", role: "status" });
  /** The failed attempt that the hint is about. */
  private attemptId: string | null = null;
  private shown = "";
  private events: EventSource | undefined;
  private readonly reconnect = new Timer(() => this.connect());

  constructor(private readonly isStudent: boolean) {
    document.addEventListener("visibilitychange", () => this.connect());
  }

  follow(attempt: Attempt): void {
    const hasFailed = attempt.report && attempt.report.verdict !== "passed";
    const wasFollowing = this.attemptId !== null;
    this.attemptId = hasFailed && this.isStudent ? attempt.id : null;
    this.show(attempt);
    if (wasFollowing !== (this.attemptId !== null)) this.connect();
  }

  private connect(): void {
    this.reconnect.cancel();
    this.events?.close();
    // A browser allows only six connections to a site, so a hidden tab closes its stream.
    if (document.hidden || !this.attemptId) return;
    this.events = new EventSource(`/api/v1/me/events?person=${personId}`);
    this.events.addEventListener("changed", () => this.update());
    // A browser gives up for good after an HTTP error, so retrying is not left to it.
    this.events.addEventListener("error", () => {
      this.events?.close();
      this.reconnect.start(RETRY_MS);
    });
  }

  private async update(): Promise<void> {
    // If it fails, the next event tries again.
    const attempt = await api<Attempt>("GET", `/attempts/${this.attemptId}`).catch(() => null);
    if (attempt && attempt.id === this.attemptId) this.show(attempt);
  }

  private show({ teacher_hint: hint }: Attempt): void {
    // Writing the same words again would have a screen reader say them again.
    if (JSON.stringify(hint) === this.shown) return;
    this.shown = JSON.stringify(hint);
    const heading = hint && el("strong", {}, "A hint from ", el("bdi", {}, hint.teacher), ":");
    fill(this.element, hint && el("div", { class: "notice info" }, heading, el("p", { class: "written" }, hint.text)));
  }
}

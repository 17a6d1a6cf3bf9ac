// The time that is left. It is counted from the server's last word, and never from this computer's date.

import { counted } from "../format";

const MINUTE_MS = 60_000;
/** A screen reader is told when this many minutes are left. */
const ANNOUNCED_MINUTES = [30, 10, 5, 1];

export class Countdown {
  /** On the clock of `performance.now()`, which nobody can set. */
  private endsAt = 0;
  private minutes: number | null = null;

  constructor(
    private readonly display: HTMLElement,
    private readonly announcer: HTMLElement,
  ) {}

  get leftMs(): number {
    return Math.max(this.endsAt - performance.now(), 0);
  }

  /** `askedAt` is when the server was asked. Counting from then, the page never runs later than the server. */
  set(leftMs: number, askedAt: number): void {
    this.endsAt = askedAt + leftMs;
  }

  draw(): void {
    const [before, minutes] = [this.minutes, Math.ceil(this.leftMs / MINUTE_MS)];
    // Seconds that tick are distracting, so only the last minute has them.
    const words = minutes > 1 ? counted(minutes, "minute") : counted(Math.ceil(this.leftMs / 1000), "second");
    const text = minutes > 0 ? `${words} left` : "Time is up";
    if (this.display.textContent !== text) this.display.textContent = text;
    this.display.classList.toggle("is-ending", minutes <= 5);
    this.minutes = minutes;
    const hasPassed = (mark: number): boolean => before !== null && before > mark && minutes <= mark;
    if (minutes > 0 && ANNOUNCED_MINUTES.some(hasPassed))
      this.announcer.textContent = `${counted(minutes, "minute")} left.`;
  }
}

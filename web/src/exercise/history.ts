// Lists the student's earlier attempts, each of which can be opened again.

import { api } from "../api";
import type { AttemptList, ListedAttempt } from "../api-types";
import { el, fill, find, quietButton, smallButton } from "../dom";
import { shortTime } from "../format";
import type { Setup } from "./report";
import { outcomeOf, pointsOf } from "./verdicts";

const SHOWN_AT_FIRST = 5;

export class History {
  private showsAll = false;

  constructor(
    private readonly section: HTMLElement,
    private readonly setup: Setup,
    private readonly open: (id: string) => void,
  ) {}

  /** Gives the attempts, newest first. When they can't be fetched, the list stays as it is. */
  async refresh(): Promise<ListedAttempt[]> {
    const listed = api<AttemptList>("GET", `/exercises/${this.setup.slug}/attempts`);
    const { attempts } = await listed.catch(() => ({ attempts: [] }));
    if (attempts.length) this.show(attempts);
    return attempts;
  }

  private show(attempts: ListedAttempt[]): void {
    const shown = this.showsAll ? attempts : attempts.slice(0, SHOWN_AT_FIRST);
    const showAll = (): void => {
      this.showsAll = true;
      this.show(attempts);
      this.section.querySelectorAll("button")[SHOWN_AT_FIRST]?.focus();
    };
    this.section.hidden = false;
    fill(
      find(".attempts", this.section),
      el("ul", { class: "plain ruled" }, ...shown.map((attempt) => this.item(attempt))),
      shown.length < attempts.length && quietButton("Show older ones", showAll),
    );
  }

  private item(attempt: ListedAttempt): HTMLElement {
    const { id, status, verdict, score, percent, late, created_at, try_number, purpose } = attempt;
    const time = shortTime(created_at);
    const { variant, worth } = this.setup;
    const wasRightForNothing = verdict === "passed" && score === 0 && !worth.is_untested;
    const isPractice =
      purpose === "practice" ||
      wasRightForNothing ||
      (!score && (try_number ?? 0) > (variant.tries ?? Number.POSITIVE_INFINITY));
    const ungraded = status === "queued" ? "Waiting" : "Could not be tested";
    const outcome = verdict ? outcomeOf({ verdict, untested: worth.is_untested, practice: isPractice }) : ungraded;
    const earned = typeof score === "number" && (worth.tested ? pointsOf(score, worth.tested) : `${percent}%`);
    const facts = [
      time,
      isPractice ? "practice" : !worth.is_untested && earned,
      late && "late",
      purpose.startsWith("exam") && "in the exam",
    ]
      .filter(Boolean)
      .join(" · ");
    return el(
      "li",
      { class: verdict === "passed" ? "good" : null },
      el("div", {}, el("strong", {}, outcome), el("div", { class: "muted small" }, facts)),
      smallButton("Open", () => this.open(id), { "aria-label": `Open the attempt of ${time}` }),
    );
  }
}

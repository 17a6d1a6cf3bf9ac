// The paper: its questions, which of them are answered, and handing in.

import { type ApiError, api, pause } from "../api";
import type { OwnSitting } from "../api-types";
import { el, fill, find, notice, onReturn, smallButton } from "../dom";
import { counted } from "../format";
import { send, sendAll, unsaved } from "../saving/sender";
import { errorMessage, errorNotice } from "../workbench/request-errors";
import { Countdown } from "./countdown";
import { turnPage } from "./cover";
import { mountQuestion } from "./question";

/** The paper's `data-setup`. */
interface Setup {
  unit: string;
  can_run: boolean;
  minutes: number;
  /** Null while a teacher tries the exam. */
  sitting: OwnSitting | null;
}

const ASK_EVERY_MS = 5000;
const ASK_AT_END_MS = 1000;
const TICK_MS = 250;
/** For this long before the end, every edit is sent at once. */
const LAST_MS = 5000;
const TRIAL_END = "?step=marked";
const OFFLINE =
  "Pegboard can't be reached. Keep this page open: it will send your answers when it can. Tell your teacher.";
const NOT_SAVED = "Some of your answers are not saved yet, so nothing was handed in. Tell your teacher.";

export async function mountPaper(root: HTMLElement): Promise<void> {
  const setup: Setup = JSON.parse(root.dataset.setup ?? "");
  const sections = [...root.querySelectorAll<HTMLElement>("[data-question]")];
  const links = [...root.querySelectorAll<HTMLElement>(".exam-bar nav a")];
  const blanks = (): number => links.filter((link) => !link.classList.contains("is-answered")).length;
  const paper = new Paper(setup);
  const mount = (section: HTMLElement, link: HTMLElement | undefined): Promise<void> => {
    const onAnswer = (isAnswered: boolean): void => {
      link?.classList.toggle("is-answered", isAnswered);
      fill(find("[data-answered]", link), isAnswered ? ", answered" : ", not answered");
      fill(find("#tally"), `You have answered ${links.length - blanks()} of ${counted(links.length, "question")}.`);
    };
    return mountQuestion(section, { canRun: setup.can_run, isTrial: !setup.sitting, onAnswer });
  };
  find("#finish").addEventListener("click", () => {
    const undecided = sections.findIndex((section) => section.querySelector(".conflict"));
    if (undecided >= 0) {
      return tell(
        notice("warn", `Your answer to question ${undecided + 1} has two versions. Choose one before you hand in.`),
      );
    }
    const warning = blanks() > 0 ? `You have not answered ${counted(blanks(), "question")}. ` : "";
    if (confirm(`${warning}Hand in now? You cannot change your answers afterwards.`)) void paper.finish();
  });
  await Promise.all(sections.map((section, index) => mount(section, links[index])));
}

/** Keeps the page in step with the sitting on the server. */
class Paper {
  private readonly countdown = new Countdown(find("#countdown"), find("#announcer"));
  private readonly news = { connection: el("div"), time: el("div"), edition: el("div") };
  private readonly route: string;
  private sitting: OwnSitting | null;
  /** Counts requests, so that a slow answer never replaces a newer one. */
  private latest = 0;

  constructor(private readonly setup: Setup) {
    this.route = `/units/${setup.unit}/sitting`;
    this.sitting = setup.sitting;
    fill(find("#news"), ...Object.values(this.news));
    this.countdown.set(setup.sitting ? leftIn(setup.sitting) : setup.minutes * 60_000, performance.now());
    this.tick();
    setInterval(() => this.tick(), TICK_MS);
    if (!setup.sitting) return;
    // The page's own clock stands still while a laptop sleeps.
    onReturn(() => this.ask());
    void this.keepAsking();
  }

  async finish(): Promise<void> {
    await sendAll();
    try {
      if (this.hasUnsavedAnswers()) return tell(notice("warn", NOT_SAVED));
      if (!this.sitting) return location.assign(TRIAL_END);
      await api("POST", `${this.route}/finish`);
      turnPage();
    } catch (error) {
      tell(errorNotice(error));
    }
  }

  private hasUnsavedAnswers(): boolean {
    return unsaved().some(({ kind, origin }) => kind === "draft" && origin.href === location.pathname);
  }

  private tick(): void {
    const { leftMs } = this.countdown;
    this.countdown.draw();
    if (leftMs > 0 && leftMs < LAST_MS) void send();
    const [questions, over] = [find("#questions"), find("#over")];
    if (questions.hidden === (leftMs === 0)) return;
    [questions.hidden, over.hidden] = [leftMs === 0, leftMs > 0];
    if (leftMs > 0) return;
    over.focus();
    void sendAll().then(() => (this.sitting ? this.ask() : location.assign(TRIAL_END)));
  }

  private async keepAsking(): Promise<void> {
    for (;;) {
      await this.ask();
      await pause(this.countdown.leftMs > 0 ? ASK_EVERY_MS : ASK_AT_END_MS);
    }
  }

  private async ask(): Promise<void> {
    const [mine, askedAt] = [++this.latest, performance.now()];
    try {
      const sitting = await api<OwnSitting>("GET", this.route);
      if (mine === this.latest) await this.follow(sitting, askedAt);
    } catch (error) {
      if (mine === this.latest) this.showTrouble(error as ApiError);
    }
  }

  private showTrouble(error: ApiError): void {
    // The exam has been cancelled, or the student is to start afresh.
    if (error.status === 404) location.reload();
    if (this.news.connection.dataset.status === String(error.status)) return;
    this.news.connection.dataset.status = String(error.status);
    fill(this.news.connection, notice("warn small", ...(error.isTemporary ? [OFFLINE] : errorMessage(error))));
  }

  private async follow(sitting: OwnSitting, askedAt: number): Promise<void> {
    const hasMoved = sitting.is_running && sitting.ends_at !== this.sitting?.ends_at;
    this.sitting = sitting;
    this.countdown.set(leftIn(sitting), askedAt);
    this.tick();
    this.news.connection.dataset.status = "";
    fill(this.news.connection);
    if (hasMoved) this.showNewEnd();
    if (sitting.edition !== this.setup.sitting?.edition) this.offerNewEdition();
    if (sitting.is_running) return;
    await sendAll();
    if (!this.hasUnsavedAnswers()) turnPage();
  }

  private showNewEnd(): void {
    const left = counted(Math.ceil(this.countdown.leftMs / 60_000), "minute");
    const close = smallButton("OK", () => fill(this.news.time));
    fill(
      this.news.time,
      notice("row spread small", `Your teacher has changed your time. You have ${left} left.`, close),
    );
  }

  /** The student chooses the moment, so that the page does not reload while they type. */
  private offerNewEdition(): void {
    if (this.news.edition.firstChild) return;
    const show = smallButton("Show the changes", () => sendAll().then(() => location.reload()));
    fill(
      this.news.edition,
      notice("warn row spread small", "Your teacher has changed the paper. Your answers are kept.", show),
    );
  }
}

/** Says why nothing was handed in. */
function tell(problem: HTMLElement): void {
  fill(find("#finish-problem"), problem);
  problem.scrollIntoView({ block: "nearest" });
}

function leftIn({ ends_at, now, is_running }: OwnSitting): number {
  return is_running ? Date.parse(ends_at) - Date.parse(now) : 0;
}

// The marking page: one answer at a time, question by question.

import { api, pause } from "../api";
import { alertNotice, el, fill, onReturn, row } from "../dom";
import * as outbox from "../saving/outbox";
import { onOutcome, sendAll } from "../saving/sender";
import { persistentStore } from "../storage";
import { type AnswerActions, answerView, authorsView } from "./answer";
import { CommentForm } from "./comment-form";
import { Details, detailsView } from "./details";
import { usedComments } from "./groups";
import { keyHelp, watchKeys } from "./keys";
import { Marker, type Place } from "./marker";
import { Part, releaseFocus } from "./part";
import { ONE_KEY, type PointsActions, pointsView, rubricView, typeInto } from "./points";
import { isRefused, Question, type QuestionSetup } from "./question";
import { editRubric } from "./rubric-dialog";
import { refusals, refusalView, savingStatus, statusView } from "./saving";
import { Toolbar } from "./toolbar";

interface Setup {
  class_id: string;
  unit: string;
  is_exam: boolean;
  questions: QuestionSetup[];
}

/** How often to look for new answers, and for what a colleague has marked. */
const POLL_MS = 5000;
/** How many answers are run before their turn. */
const AHEAD = 3;
const HIDE_NAMES = "marking-hides-names";

export class MarkingPage {
  private readonly marker: Marker;
  private hidesNames = persistentStore.get<boolean>(HIDE_NAMES) ?? false;
  private readonly details = new Details(
    () => this.hidesNames,
    () => this.render(),
  );
  private readonly comments = new CommentForm((text, line) => this.marker.comment(text, line));
  private readonly toolbar: Toolbar;
  private readonly status = new Part({ id: "saving", role: "status" });
  private readonly notices = new Part({ class: "stack tight" });
  private readonly said = el("span", { id: "said", class: "small", role: "status" });
  private readonly problem = el("div");
  private readonly authors = new Part({ class: "stack tight", "aria-live": "polite" });
  private readonly answer = new Part({ id: "answer", class: "stack tight" });
  private readonly beside = new Part({ id: "beside", class: "card stack tight" });
  private readonly points = new Part({ class: "stack tight" });
  private loadError = "";
  /** The row and the answer that the latest digit gave points to. */
  private lastDigit: [number, Place] | null = null;

  constructor(
    host: HTMLElement,
    private readonly setup: Setup,
  ) {
    const asked = new URLSearchParams(location.search);
    const all = setup.questions.map((it) => new Question(setup.class_id, it));
    const first = all.find((it) => it.setup.slug === asked.get("exercise")) ?? all.find((it) => it.left > 0) ?? all[0];
    if (!first) throw new Error("The unit has no questions");
    this.marker = new Marker(all, first, {
      leaving: () => this.comments.flush(),
      moved: () => this.arrive(),
      said: (words) => fill(this.said, words),
    });
    this.toolbar = new Toolbar(this.marker, {
      hidesNames: this.hidesNames,
      hideNames: (hides) => this.attempt(() => this.hideNames(hides)),
      release: setup.is_exam
        ? `/classes/${setup.class_id}?unit=${setup.unit}`
        : () => this.attempt(() => this.release()),
    });
    fill(
      host,
      el("div", { class: "row spread" }, this.toolbar.element, row(this.said, this.status.element)),
      this.problem,
      this.notices.element,
      el(
        "div",
        { class: "marking" },
        el(
          "section",
          { class: "card stack tight", "aria-label": "The answer" },
          this.authors.element,
          this.answer.element,
        ),
        this.beside.element,
        el(
          "section",
          { class: "card stack", "aria-label": "Your marking" },
          this.points.element,
          this.comments.element,
          keyHelp(),
        ),
      ),
    );
    // The second click of two would land on the next answer.
    host.addEventListener(
      "click",
      (event) => event.detail > 1 && (event.target as Element).closest(".marking button") && event.stopPropagation(),
      true,
    );
    this.listen();
    void this.start(asked.get("student"));
  }

  private listen(): void {
    const { marker } = this;
    const update = (): void => {
      for (const it of marker.questions) it.update();
      this.render();
    };
    outbox.watch(update);
    onOutcome((entry, { state }) => {
      if (entry.kind === "marking" && state === "delivered") for (const it of marker.questions) it.forgetBefore(entry);
      update();
      const refused = marker.questions.find((it) => it.unsent.some((own) => own.id === entry.id && isRefused(own)));
      if (refused) void this.load(refused);
    });
    onReturn(() => this.load(marker.question));
    addEventListener("pagehide", () => this.comments.flush());
    watchKeys({
      digit: (digit) => this.digit(Number(digit)),
      half: () => this.lastDigit && marker.addHalf(...this.lastDigit),
      fullMarks: () => marker.giveAll(marker.place?.marking.rubric.rows.map((it) => it.points)),
      confirm: () => marker.giveAll(marker.suggestion?.points),
      step: (by) => marker.step(by),
      stepQuestion: (by) => marker.stepQuestion(by),
      stepRow: (by) => {
        marker.row = Math.max(0, Math.min(marker.row + by, (marker.place?.group.points.length ?? 1) - 1));
        this.render();
      },
      back: () => marker.back(),
      comment: () => this.comments.open(),
      takeOut: () => marker.toggleApart(),
      accept: () => this.attempt(() => marker.toggleAccepted()),
    });
  }

  private async start(student: string | null): Promise<void> {
    const { marker } = this;
    const first = marker.question;
    await this.load(first);
    const asked = first.marking?.answers.find((it) => it.student_id === student);
    if (asked) marker.go(first, asked.attempt);
    for (;;) {
      for (const it of marker.questions) if (!it.marking && (it.left > 0 || it.unsent.length > 0)) await this.load(it);
      await pause(POLL_MS);
      this.details.forgetFailures();
      if (!document.hidden) await this.load(marker.question);
    }
  }

  private async load(question: Question): Promise<void> {
    this.loadError = await question.load(this.hidesNames).then(
      () => "",
      (error: Error) => error.message,
    );
    if (question === this.marker.question && !this.marker.place && question.groups.length > 0) {
      this.marker.go(question);
    }
    this.render();
  }

  private arrive(): void {
    const { question } = this.marker;
    const address = `?exercise=${question.setup.slug}`;
    if (location.search !== address) history.replaceState(null, "", address);
    if (!question.marking) void this.load(question);
    // Otherwise Enter would press the button that led here, on an answer that it was not meant for.
    if (document.activeElement?.closest(".marking")) releaseFocus();
    this.render();
    if (this.authors.element.getBoundingClientRect().top < 0) this.toolbar.element.scrollIntoView();
  }

  private digit(points: number): boolean {
    const { marker } = this;
    const { place, row } = marker;
    const most = place?.marking.rubric.rows[row]?.points ?? 0;
    this.lastDigit = place && points <= most && most > 0 ? [row, place] : null;
    if (most > ONE_KEY) typeInto(row);
    else if (this.lastDigit) marker.give(row, points, true);
    else fill(this.said, most > 0 ? `This row is out of ${most}.` : "There is no rubric here.");
    return most <= ONE_KEY;
  }

  /** For what needs the server at once. Afterwards every question is read again. */
  private async attempt(act: () => unknown): Promise<void> {
    fill(this.problem);
    try {
      await act();
    } catch (error) {
      fill(this.problem, alertNotice("bad", (error as Error).message));
    }
    const others = this.marker.questions.filter(
      (it) => it !== this.marker.question && (it.marking || it.hasUnreleased),
    );
    for (const it of [this.marker.question, ...others]) await this.load(it);
  }

  private hideNames(hides: boolean): void {
    this.hidesNames = hides;
    persistentStore.set(HIDE_NAMES, hides);
    fill(this.said);
  }

  private async release(): Promise<void> {
    const { questions } = this.marker;
    this.comments.flush();
    await sendAll();
    if (questions.some((it) => it.unsent.length > 0))
      throw new Error("Some of your marking is not saved yet, so nothing was released.");
    const titles = questions.filter((it) => it.hasUnreleased).map((it) => it.setup.title);
    const rest = questions.some((it) => it.left > 0) ? " The answers that are not marked yet go on waiting." : "";
    if (!confirm(`Give students their marks and comments for ${titles.join(", ") || "this unit"}?${rest}`)) return;
    await api("POST", `/classes/${this.setup.class_id}/units/${this.setup.unit}/release`);
  }

  private render(): void {
    const { marker } = this;
    const { questions, question, place } = marker;
    const [status, refused] = [savingStatus(questions), refusals(questions)];
    this.toolbar.render();
    this.status.show(status, () => statusView(status));
    const isBehind = place && this.loadError && question.hidesNames !== this.hidesNames;
    this.notices.show([refused.map((it) => it.last.id), question.marking && question.hidesNames, isBehind], () => [
      ...refused.map((it) => refusalView(it, marker)),
      isBehind && alertNotice("warn", "The names stay as they are until the server can be reached."),
    ]);
    this.comments.element.hidden = !place;
    this.beside.element.hidden = !place;
    if (place) this.renderAnswer(place);
    else this.renderNothing(question);
  }

  private renderNothing({ marking, route }: Question): void {
    const words = marking ? "Nobody has handed in an answer to this yet." : this.loadError || "Loading…";
    this.authors.show(null, () => []);
    this.answer.show(words, () => [el("p", { class: "empty" }, words)]);
    this.points.show([route, marking?.edition], () => (marking ? rubricView(marking, this.pointsActions()) : []));
  }

  private renderAnswer({ question, marking, group, answer }: Place): void {
    const { marker, details } = this;
    const { route, groups } = question;
    const actions: AnswerActions = {
      commentOn: (line) => this.comments.open(line),
      deleteComment: (comment) => marker.deleteComment(comment),
      show: (other) => marker.go(question, other.attempt),
      setApart: () => marker.toggleApart(),
    };
    const link = this.hidesNames ? null : `/students/${answer.student_id}/exercises/${question.setup.slug}`;
    const labels = group.answers.map((it) => [it.attempt, it.label]);
    this.authors.show([labels, answer.attempt, answer.apart, answer.group, link], () =>
      authorsView(group, answer, link, actions),
    );
    this.answer.show([answer.attempt, answer.text, answer.comments], () => answerView(marking, answer, actions));

    const own = details.of(answer);
    const runWith = (inputs: string[]): unknown => details.run(route, answer, inputs);
    const shown = [
      answer.attempt,
      answer.score,
      answer.best_score,
      marking.edition,
      own instanceof Error ? own.message : own,
    ];
    this.beside.show(shown, () => detailsView(marking, answer, own, runWith));
    const following = [
      ...marker.upcoming().slice(0, AHEAD),
      ...groups
        .slice(groups.indexOf(group) + 1)
        .slice(0, 1)
        .map((it) => [question, it] as const),
    ];
    details.want([
      [route, answer],
      ...following.map(([{ route }, { answers }]): [string, typeof answer] => [route, answers[0]]),
    ]);

    const filled = own instanceof Error ? [] : (own?.question?.rows ?? []);
    const names = marking.rubric.rows.map(({ name }, at) => (name.includes("{{") && filled[at]) || name);
    const state = { group, answer, active: marker.row, suggestion: marker.suggestion, names };
    const { comments: _, ...rest } = answer;
    this.points.show(
      [{ ...state, group: group.answers.length, answer: rest }, marking.edition, marking.differences],
      () => pointsView(marking, state, this.pointsActions()),
    );
    this.comments.show(usedComments(marking), answer.text.trimEnd().split("\n").length);
  }

  private pointsActions(): PointsActions {
    const { marker } = this;
    const { route, marking } = marker.question;
    return {
      give: (at, points, movesOn) => {
        if (movesOn) releaseFocus();
        marker.give(at, points, movesOn);
      },
      takeSuggestion: () => marker.giveAll(marker.suggestion?.points),
      toggleAccepted: () => this.attempt(() => marker.toggleAccepted()),
      editRubric: () => marking && this.attempt(() => editRubric(route, marking)),
    };
  }
}

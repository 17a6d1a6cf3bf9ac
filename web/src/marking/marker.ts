// Where the teacher is among a unit's answers, and all that they can do to the one that is shown.

import { api } from "../api";
import type { AnswerComment, AnswerToMark, Marking, MarkingAction } from "../api-types";
import { type Group, isComplete, type Points, type Suggestion, suggestionFor } from "./groups";
import type { Question } from "./question";

export interface Place {
  question: Question;
  marking: Marking;
  group: Group;
  answer: AnswerToMark;
}

export class Marker {
  /** The row of the rubric that a digit is for. */
  row = 0;
  private attempt = "";
  private readonly history: [Question, string][] = [];
  /** Each answer's `edit` when it came on screen. Points that arrive after that may not have been seen. */
  private seen = new Map<string, string | null | undefined>();

  constructor(
    readonly questions: Question[],
    public question: Question,
    private readonly events: { leaving(): void; moved(): void; said(words: string): void },
  ) {}

  /** Null while the question has not loaded, or has no answers. */
  get place(): Place | null {
    const { question } = this;
    const holds = ({ answers }: Group): AnswerToMark | undefined => answers.find((it) => it.attempt === this.attempt);
    const group = question.groups.find(holds);
    const answer = group && holds(group);
    return question.marking && group && answer ? { question, marking: question.marking, group, answer } : null;
  }

  get suggestion(): Suggestion | null {
    return this.place && suggestionFor(this.place.group, this.question.groups);
  }

  /** Without an attempt, goes to the question's first answer that waits. */
  go(question: Question, attempt?: string): void {
    this.events.leaving();
    if (this.place) this.history.push([this.question, this.attempt]);
    this.question.keep(attempt ?? "");
    const first = question.groups.find((it) => it.waits) ?? question.groups[0];
    this.question = question;
    this.attempt = attempt ?? first?.answers[0].attempt ?? "";
    question.keep(this.attempt);
    const group = this.place?.group;
    this.seen = new Map(group?.answers.map((it) => [it.attempt, it.edit]));
    this.row = Math.max(group?.points.indexOf(null) ?? 0, 0);
    this.events.moved();
  }

  back(): void {
    const [last, left] = [this.history.at(-1), this.history.length - 1];
    if (!last) return;
    this.go(...last);
    this.history.length = left;
  }

  step(by: number): void {
    const { groups } = this.question;
    const next = this.place && groups[groups.indexOf(this.place.group) + by];
    if (next) this.go(this.question, next.answers[0].attempt);
  }

  stepQuestion(by: number): void {
    const next = this.questions[this.questions.indexOf(this.question) + by];
    if (next) this.go(next);
  }

  /** The other groups that wait, in the order in which they will be shown. */
  upcoming(): [Question, Group][] {
    const after = <Item>(all: Item[], at: number): Item[] => [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))];
    const { question, place } = this;
    const here = after(question.groups, place ? question.groups.indexOf(place.group) : -1);
    const others = after(this.questions, this.questions.indexOf(question));
    const all = [
      ...here.map((it): [Question, Group] => [question, it]),
      ...others.flatMap((other) => other.groups.map((it): [Question, Group] => [other, it])),
    ];
    return all.filter(([, group]) => group.waits);
  }

  moveOn(): void {
    const [question, group] = this.upcoming()[0] ?? [];
    const unloaded = this.questions.find((it) => !it.marking && it.left > 0);
    if (question) this.go(question, group?.answers[0].attempt);
    else if (unloaded) this.go(unloaded);
    else this.go(this.question, this.attempt);
  }

  give(row: number, points: number | null, movesOn: boolean): void {
    const all = this.place?.group.points.map((it, at) => (at === row ? points : it));
    if (!all) return;
    const next = row + 1 < all.length ? row + 1 : all.indexOf(null);
    if (movesOn && next >= 0) this.row = next;
    this.setPoints(all);
    if (movesOn && next < 0) this.moveOn();
  }

  /** Adds a half to the points that a key has just given, even if that key moved on. */
  addHalf(row: number, to: Place): void {
    if (this.attempt !== to.answer.attempt) this.back();
    const [given, most] = [this.place?.group.points[row] ?? 0, to.marking.rubric.rows[row]?.points ?? 0];
    this.give(row, Math.min(given + 0.5, most), true);
  }

  giveAll(points: Points | undefined): void {
    if (this.place?.group.points.length === 0) return;
    if (points) this.setPoints(points);
    this.moveOn();
  }

  private setPoints(points: Points): void {
    const { place } = this;
    if (!place) return;
    const { question, marking, group } = place;
    const attempts = group.answers.map((it) => it.attempt);
    const rows = marking.rubric.rows.map((it, at) => ({
      name: it.name,
      out_of: it.points,
      points: points[at] ?? null,
    }));
    const bases = group.answers.flatMap(({ attempt, edit }) => {
      const base = this.seen.has(attempt) ? this.seen.get(attempt) : edit;
      return base ? [[attempt, base]] : [];
    });
    const edit = question.change(attempts, { action: "points", rows, bases: Object.fromEntries(bases) });
    this.seen = new Map(attempts.map((attempt) => [attempt, edit]));
    const whom = attempts.length > 1 ? `${attempts.length} students` : place.answer.label;
    this.events.said(isComplete(points) ? `You gave ${whom} ${points.join(", ")}.` : "");
  }

  /** After the teacher has settled a refusal, they know what the answer has. */
  acknowledge(): void {
    this.seen.clear();
  }

  comment(text: string, line: number | null): void {
    this.changeGroup({ action: "comment", text, line });
  }

  deleteComment({ edit }: AnswerComment): void {
    this.changeGroup({ action: "delete_comment", comment: edit });
  }

  /** The shown answer comes first, because a comment's line is one of its own. */
  private changeGroup(action: MarkingAction): void {
    const attempts = this.place?.group.answers.map((it) => it.attempt);
    if (attempts) this.question.change([...new Set([this.attempt, ...attempts])], action);
  }

  toggleApart(): void {
    const { place } = this;
    if (!place || (place.group.answers.length === 1 && !place.answer.apart)) return;
    this.question.change([this.attempt], { action: "apart", apart: !place.answer.apart });
  }

  async toggleAccepted(): Promise<void> {
    const { place } = this;
    if (!place?.marking.takes_other_answers) return;
    const [{ attempt, accepted, is_right }, path] = [place.answer, `${place.question.route}/accepted`];
    if (accepted) await api("DELETE", `${path}/${accepted}`);
    else if (!is_right) await api("POST", path, { attempt });
  }
}

// The answers to one question as the teacher sees them: with unsent changes applied, and the same ones together.

import type { AnswerToMark, Marking, MarkingChange } from "../api-types";

export type Points = (number | null)[];

/** Answers that are marked as one. They all have the same points. */
export interface Group {
  answers: [AnswerToMark, ...AnswerToMark[]];
  points: Points;
  waits: boolean;
}

/** The group of an answer that its student has replaced while it was on screen. */
export const REPLACED = -1;

export const isComplete = (points: Points): boolean => points.every((it) => it !== null);

/** Does to a copy what the server does with the change. Applying it twice makes no difference. */
export function applied(marking: Marking, change: MarkingChange): Marking {
  const { edit } = change;
  const attempts = new Set(change.attempts);
  const changed = (answer: AnswerToMark): AnswerToMark => {
    switch (change.action) {
      case "points": {
        const points = marking.rubric.rows.map((row) => {
          const given = change.rows.find((it) => it.name === row.name)?.points ?? null;
          return given !== null && given <= row.points ? given : null;
        });
        return { ...answer, points, edit, teacher: null };
      }
      case "comment": {
        if (answer.comments.some((it) => it.edit === edit)) return answer;
        const comment = { edit, line: change.line ?? null, text: change.text, teacher: null };
        return { ...answer, comments: [...answer.comments, comment] };
      }
      case "delete_comment":
        return { ...answer, comments: answer.comments.filter((it) => it.edit !== change.comment) };
      case "apart":
        return { ...answer, apart: change.apart };
    }
  };
  return { ...marking, answers: marking.answers.map((it) => (attempts.has(it.attempt) ? changed(it) : it)) };
}

export function groupsOf({ answers }: Marking): Group[] {
  const groups = new Map<string, Group>();
  for (const answer of answers) {
    const { attempt, apart, is_overridden, points } = answer;
    const key = apart || typeof answer.override === "number" ? attempt : `${answer.group} ${JSON.stringify(points)}`;
    const group = groups.get(key);
    if (group) group.answers.push(answer);
    else groups.set(key, { answers: [answer], points, waits: !isComplete(points) && !is_overridden });
  }
  return [...groups.values()];
}

export interface Suggestion {
  from: "twin" | "earlier";
  points: Points;
}

/** For a group that waits: the points of an answer that is the same, or else those that its students had before. */
export function suggestionFor({ answers, waits }: Group, all: Group[]): Suggestion | null {
  const [first] = answers;
  if (!waits) return null;
  const isTwin = ({ answers: [other], points }: Group): boolean =>
    other.group === first.group && !other.apart && !first.apart && isComplete(points);
  const twin = all.find(isTwin);
  if (twin) return { from: "twin", points: twin.points };
  const isShared = answers.every((it) => String(it.earlier_points) === String(first.earlier_points));
  return isShared && first.earlier_points ? { from: "earlier", points: first.earlier_points } : null;
}

/** The earlier comments to offer, the most used first. It counts those that the server has yet to hear of. */
export function usedComments({ used_comments, answers }: Marking): string[] {
  const here = new Map<string, number>();
  for (const { text } of answers.flatMap((it) => it.comments)) here.set(text, (here.get(text) ?? 0) + 1);
  const uses = new Map(used_comments.map(({ text, uses }) => [text, uses]));
  for (const [text, count] of here) uses.set(text, Math.max(count, uses.get(text) ?? 0));
  return [...uses].sort((a, b) => b[1] - a[1]).map(([text]) => text);
}

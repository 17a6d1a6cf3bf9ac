// Says whether the marking is saved, and lets the teacher settle what the server has turned down.

import { signInLink } from "../account/sign-in";
import { type Child, el, quietButton, row, smallButton } from "../dom";
import { counted } from "../format";
import { outlivesPage } from "../saving/outbox";
import type { Marker } from "./marker";
import { type Change, errorOf, isConflict, isRefused, type Question } from "./question";

export function savingStatus(questions: Question[]): { words: string; isTrouble: boolean; isSignedOut: boolean } {
  const unsent = questions.flatMap((it) => it.unsent);
  const errors = unsent.filter((it) => !isRefused(it)).flatMap((it) => errorOf(it) ?? []);
  const kept = unsent.every(outlivesPage) ? "kept on this computer" : "kept only while this page is open";
  const isSignedOut = errors.some(({ status }) => status === 401);
  let words = unsent.length > 0 ? "Saving…" : "✓ Saved";
  if (unsent.some(isRefused)) words = "Not all saved";
  if (errors.length > 0) words = `Not saved yet: ${counted(unsent.length, "change")}, ${kept}. You can carry on.`;
  return { words, isTrouble: errors.length > 0 || unsent.some(isRefused), isSignedOut };
}

export function statusView({ words, isTrouble, isSignedOut }: ReturnType<typeof savingStatus>): Child[] {
  return [
    el("span", { class: isTrouble ? "badge group warn" : "muted small" }, words),
    isSignedOut && signInLink(" Sign in again"),
  ];
}

/** The refused changes of one kind to one answer. Only the last of them matters. */
export interface Refusal {
  question: Question;
  entries: Change[];
  last: Change;
}

export function refusals(questions: Question[]): Refusal[] {
  return questions.flatMap((question) => {
    const all = new Map<string, Refusal>();
    for (const last of question.unsent.filter(isRefused)) {
      const key = last.change.action === "points" ? [...last.change.attempts].sort().join() : last.id;
      all.set(key, { question, entries: [...(all.get(key)?.entries ?? []), last], last });
    }
    return [...all.values()];
  });
}

export function refusalView({ question, entries, last }: Refusal, marker: Marker): HTMLElement {
  const { change } = last;
  const answers = (): NonNullable<Question["marking"]>["answers"] =>
    question.marking?.answers.filter((it) => change.attempts.includes(it.attempt)) ?? [];
  const settle = (): void => {
    marker.acknowledge();
    question.discard(entries);
  };
  const useMine = (): void => {
    if (change.action !== "points") return;
    const bases = question.storedEdits(change.attempts);
    settle();
    question.change(change.attempts, { action: "points", rows: change.rows, bases });
  };
  return el(
    "div",
    { class: "notice bad stack tight", role: "alert" },
    el(
      "p",
      {},
      el("b", {}, `${question.setup.title}, `, el("bdi", {}, answers()[0]?.label ?? "one answer"), ". "),
      `${errorOf(last)?.message} `,
      change.action === "points" && `Your ${change.rows.map((it) => it.points ?? "–").join(", ")} is not saved.`,
      change.action === "comment" && `Your comment is not saved: ${change.text}`,
    ),
    row(
      isConflict(last) && smallButton("Use mine", useMine),
      smallButton(isConflict(last) ? "Keep theirs" : "Forget it", settle),
      answers().length > 0 && quietButton("Show the answer", () => marker.go(question, change.attempts[0] ?? "")),
    ),
  );
}

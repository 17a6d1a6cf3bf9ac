// One question of the marking page: what the server last said of it, and the changes that are on their way there.

import { type ApiError, api, randomId } from "../api";
import type { Marking, MarkingAction, MarkingChange } from "../api-types";
import type { Entry, MarkingWork } from "../saving/outbox";
import * as outbox from "../saving/outbox";
import { outcomeOf, send } from "../saving/sender";
import { applied, type Group, groupsOf, REPLACED } from "./groups";

export interface QuestionSetup {
  slug: string;
  title: string;
  waiting: number;
  unreleased: number;
}

export type Change = Entry<MarkingWork>;

export function errorOf(entry: Change): ApiError | null {
  const outcome = outcomeOf(entry);
  return outcome?.state === "failed" ? outcome.error : null;
}

/** Whether the server has turned the change down, so that only the teacher can settle it. */
export function isRefused(entry: Change): boolean {
  const error = errorOf(entry);
  return error !== null && !error.isTemporary && error.status !== 401;
}

/** Whether a colleague's points were there first. */
export const isConflict = (entry: Change): boolean =>
  entry.change.action === "points" && errorOf(entry)?.status === 409;

export class Question {
  readonly route: string;
  /** With the unsent changes applied. Null until it has loaded. */
  marking: Marking | null = null;
  groups: Group[] = [];
  /** The changes that the server does not have yet, oldest first. */
  unsent: Change[] = [];
  hasUnreleased: boolean;
  /** Whether the server left the names out of `marking`. */
  hidesNames = false;
  private stored: Marking | null = null;
  /** The changes that were saved since the latest load began. Its answer may be older than they are. */
  private savedSince: MarkingChange[] = [];
  private loads = 0;
  private onScreen = "";

  constructor(
    private readonly classId: string,
    readonly setup: QuestionSetup,
  ) {
    this.route = `/classes/${classId}/exercises/${setup.slug}`;
    this.hasUnreleased = setup.unreleased > 0;
    this.update();
  }

  /** How many groups are left to mark. Until it has loaded, each student counts as one. */
  get left(): number {
    return this.marking ? this.groups.filter((group) => group.waits).length : this.setup.waiting;
  }

  async load(hideNames: boolean): Promise<void> {
    const mine = ++this.loads;
    this.savedSince = [];
    const marking = await api<Marking>("GET", `${this.route}/marking?hide_names=${hideNames}`);
    if (mine !== this.loads) return;
    const shown = this.stored?.answers.find((it) => it.attempt === this.onScreen);
    if (
      shown &&
      marking.edition === this.stored?.edition &&
      marking.answers.every((it) => it.attempt !== shown.attempt)
    ) {
      marking.answers.unshift({ ...shown, group: REPLACED });
    }
    this.stored = this.savedSince.reduce(applied, marking);
    this.hidesNames = hideNames;
    this.hasUnreleased = marking.unreleased > 0 || this.savedSince.length > 0;
    this.update();
  }

  /** An answer stays for as long as it is on screen, so that points never go to a newer one that nobody has read. */
  keep(attempt: string): void {
    this.onScreen = attempt;
    if (!this.stored?.answers.some((it) => it.group === REPLACED)) return;
    this.stored.answers = this.stored.answers.filter((it) => it.group !== REPLACED || it.attempt === attempt);
    this.update();
  }

  /** Keeps the change on this computer until the server has it. Returns its id. */
  change(attempts: string[], action: MarkingAction): string {
    const edit = randomId();
    const origin = {
      title: `Your marking of ${this.setup.title}`,
      href: `/classes/${this.classId}/marking?exercise=${this.setup.slug}`,
    };
    outbox.add({ kind: "marking", path: `${this.route}/marking`, change: { edit, attempts, ...action } }, origin);
    void send();
    return edit;
  }

  /** The `edit` that the server has for each of these attempts that has one. */
  storedEdits(attempts: string[]): Record<string, string> {
    const answers = this.stored?.answers.filter((it) => attempts.includes(it.attempt)) ?? [];
    return Object.fromEntries(answers.flatMap(({ attempt, edit }) => (edit ? [[attempt, edit]] : [])));
  }

  /** Once later points have been saved, earlier ones for the same answers have nothing left to settle. */
  forgetBefore({ change, madeAt }: Change): void {
    const isCovered = (it: Change): boolean => it.change.attempts.every((id) => change.attempts.includes(id));
    if (change.action === "points")
      this.discard(this.unsent.filter((it) => isConflict(it) && it.madeAt < madeAt && isCovered(it)));
  }

  discard(entries: Change[]): void {
    for (const entry of entries) {
      this.unsent = this.unsent.filter(({ id }) => id !== entry.id);
      outbox.remove(entry);
    }
  }

  /** Reads the outbox again. An entry that has left it was saved, by this tab or another. */
  update(): void {
    const unsent = outbox.entriesOf("marking", `${this.route}/marking`);
    for (const { id, change } of this.unsent) {
      if (unsent.some((it) => it.id === id)) continue;
      this.stored &&= applied(this.stored, change);
      this.savedSince.push(change);
      this.hasUnreleased ||= change.action !== "apart";
    }
    this.unsent = unsent;
    // Points that are in conflict stay on screen, so that the next key carries on from them.
    const pending = unsent.filter((it) => !isRefused(it) || isConflict(it)).map((it) => it.change);
    this.marking = this.stored && pending.reduce(applied, this.stored);
    this.groups = this.marking ? groupsOf(this.marking) : [];
  }
}

// One editor's text: puts each edit in the outbox, and follows what other tabs and computers have done.
// `docs/contributors/browser-code.md` lists its states, and `tests/draft-model.spec.ts` tests them.

import { isCleared } from "../account/tabs";
import { type ApiError, personId, randomId } from "../api";
import type { EarlierDraft, Draft as ServerDraft } from "../api-types";
import { onReturn } from "../dom";
import { editOf, readDraft } from "./delivery";
import type { DraftWork, Edit, Entry, Origin } from "./outbox";
import * as outbox from "./outbox";
import { type Outcome, onOutcome, outcomeOf, send, sendSoon } from "./sender";

export interface DraftSetup {
  /** The draft's route. */
  path: string;
  origin: Origin;
  starter: string;
  /** What the server had when it made the page, which may be out of date already. */
  saved: ServerDraft | null;
}

export type DraftState =
  | { kind: "unknown" | "saved" | "saving" | "visitor" }
  | { kind: "failed"; error: ApiError; outlivesPage: boolean }
  /** The editor's text cannot be saved, because a different text was saved first. */
  | { kind: "conflict"; other: ServerDraft }
  /** The editor's text saves normally, but another text met a conflict and the student has yet to choose. */
  | { kind: "unsettled"; other: EarlierDraft };

export type Question = Extract<DraftState, { other: unknown }>;

export interface DraftListener {
  stateChanged(state: DraftState): void;
  /** The text has changed outside this editor. */
  textChanged(source: string): void;
}

/** While the student works, the text is kept as an earlier draft this often. */
const KEEP_EVERY_MS = 5 * 60_000;
/** The text is also kept before an edit that deletes over half of it, and at least this many characters. */
const BIG_DELETION = 20;

const editIn = ({ id, step }: EarlierDraft): Edit => ({ lineage: id, step });

export class Draft {
  source: string;
  private base: number;
  private lineage = randomId();
  private step = 0;
  /** The edit that made the text, if that is known. */
  private edit: Edit | null;
  private unsettled: EarlierDraft | null = null;
  /** Whether the server has been asked for unsettled drafts since the last outage or return to the page. */
  private isUpToDate = false;
  private entry: Entry<DraftWork> | null = null;
  private state: DraftState = { kind: "unknown" };
  private listener: DraftListener | null = null;
  /** False while the text is already stored elsewhere, as an attempt or an earlier draft. */
  private needsKeeping = true;
  private keptAt = -Infinity;
  /** Counts changes, so that a slow answer about an older state is ignored. */
  private changes = 0;
  /** The ids of the outbox entries that record the student's choice. Once one is sent, check for a further conflict. */
  private readonly settling = new Set<string>();

  constructor(readonly setup: DraftSetup) {
    this.source = setup.saved?.source ?? setup.starter;
    this.base = setup.saved?.revision ?? 0;
    this.edit = editOf(setup.saved);
    onOutcome((entry, outcome) => {
      if (entry.path !== setup.path || entry.person) return;
      if (entry.kind === "draft") this.sent(entry, outcome);
      else if (outcome.state === "delivered" && this.settling.delete(entry.id)) void this.catchUp();
    });
    onReturn(() => this.catchUp());
    outbox.watchOtherTabs(() => (this.entry || this.waiting().length > 0) && this.catchUp());
    void this.catchUp();
  }

  listen(listener: DraftListener): void {
    this.listener = listener;
    listener.stateChanged(this.state);
  }

  edited(source: string): void {
    const lost = this.source.length - source.length;
    if (Date.now() - this.keptAt > KEEP_EVERY_MS || (lost >= BIG_DELETION && lost > source.length)) this.keep();
    this.source = source;
    this.needsKeeping = true;
    this.enqueue();
  }

  /** Keeps the text as an earlier draft, before `replace` puts another in the editor. */
  replacing(replace: () => void): void {
    this.keep();
    replace();
    this.needsKeeping = false;
  }

  /** Answers a question. Both texts become earlier drafts, and the chosen one is saved as a new edit. */
  choose(choice: "editor" | "other", { kind, other }: Question): void {
    this.settling.add(this.addToHistory(this.source, kind === "conflict" ? this.edit : null));
    this.settling.add(this.addToHistory(other.source, kind === "conflict" ? editOf(other) : editIn(other)));
    if (kind === "conflict") this.startFrom(other.revision);
    if (choice === "other") this.bringIn(other.source);
    this.needsKeeping = false;
    this.unsettled = null;
    this.show({ kind: "saving" });
    this.enqueue();
    void send();
  }

  /** Brings in the latest text: one that is waiting on this computer, or else the server's. */
  async catchUp(): Promise<void> {
    this.isUpToDate = false;
    const waiting = this.waiting();
    if (waiting.some(({ id }) => id === this.entry?.id)) return;
    const newest = waiting.at(-1);
    if (newest) return this.resume(newest);
    if (!personId || isCleared) return;

    const changes = ++this.changes;
    const answered = outbox.entriesOf("earlier-draft", this.setup.path);
    const own = await readDraft(this.setup.path).catch(() => null);
    if (!own || changes !== this.changes || isCleared) return;
    const { draft: saved, unsettled } = own;
    this.isUpToDate = true;
    const isAnswered = answered.some(({ historyId, step }) => historyId === unsettled?.id && step === unsettled.step);
    this.unsettled = isAnswered ? null : (unsettled ?? null);
    if (this.unsettled && this.unsettled.source === saved?.source) {
      this.settling.add(this.addToHistory(this.unsettled.source, editIn(this.unsettled)));
      this.unsettled = null;
    }
    const isBehind = (saved?.revision ?? 0) <= this.base && (saved?.source ?? this.setup.starter) !== this.source;
    // The browser's storage was emptied, or the server has gone back to a backup.
    if (isBehind) this.enqueue();
    else if (saved) this.take(saved);
  }

  private waiting(): Entry<DraftWork>[] {
    return outbox.entriesOf("draft", this.setup.path);
  }

  private resume(entry: Entry<DraftWork>): void {
    this.changes++;
    this.entry = entry;
    ({ base: this.base, lineage: this.lineage, step: this.step } = entry);
    this.edit = { lineage: this.lineage, step: this.step };
    this.bringIn(entry.source);
    const outcome = outcomeOf(entry);
    if (outcome) this.sent(entry, outcome);
    else this.showWaiting();
  }

  private take(saved: ServerDraft): void {
    this.entry = null;
    this.startFrom(saved.revision);
    this.edit = editOf(saved);
    this.bringIn(saved.source);
    this.show({ kind: "saved" });
  }

  private startFrom(revision: number): void {
    this.changes++;
    this.base = revision;
    this.lineage = randomId();
    this.step = 0;
  }

  private bringIn(source: string): void {
    if (source === this.source) return;
    this.source = source;
    this.needsKeeping = true;
    this.keptAt = -Infinity;
    this.listener?.textChanged(source);
  }

  private enqueue(): void {
    this.changes++;
    this.step++;
    const { setup, source, base, lineage, step, entry: older } = this;
    this.edit = { lineage, step };
    // A visitor's unchanged starter is not queued: it would conflict with their saved draft when they sign in.
    const isWork = personId !== null || source !== setup.starter;
    this.entry = isWork
      ? outbox.add({ kind: "draft", path: setup.path, source, base, lineage, step }, setup.origin)
      : null;
    if (older) outbox.remove(older);
    this.showWaiting();
    sendSoon();
  }

  private showWaiting(): void {
    const hasProblem = this.state.kind === "failed" || this.state.kind === "conflict";
    if (!hasProblem) this.show({ kind: personId ? "saving" : "visitor" });
  }

  private sent(entry: Entry<DraftWork>, outcome: Outcome): void {
    if (entry.lineage !== this.lineage) void this.catchUp();
    else if (outcome.state === "failed") {
      this.isUpToDate = false;
      const outlivesPage = outbox.outlivesPage(this.entry ?? entry);
      this.show({ kind: "failed", error: outcome.error, outlivesPage });
    } else if (outcome.state === "conflict") this.show({ kind: "conflict", other: outcome.theirs });
    else if (outcome.state === "saved") this.saved(entry.step, outcome.revision);
    else void this.catchUp();
  }

  private saved(step: number, revision: number): void {
    // The student may have typed on meanwhile.
    if (step < this.step) {
      this.base = revision;
      this.show({ kind: "saving" });
      return;
    }
    if (step > this.step) return void this.catchUp();
    const hadProblem = !this.isUpToDate || this.state.kind === "conflict";
    this.entry = null;
    this.startFrom(revision);
    this.show({ kind: "saved" });
    if (hadProblem) void this.catchUp();
  }

  private keep(): void {
    const isWork = this.source !== this.setup.starter && this.source.trim() !== "";
    if (this.needsKeeping && isWork) this.addToHistory(this.source, this.entry ? null : this.edit);
    this.needsKeeping = false;
    this.keptAt = Date.now();
  }

  /** Gives the id of the outbox's entry. */
  private addToHistory(source: string, edit: Edit | null): string {
    const { path, origin } = this.setup;
    sendSoon();
    return outbox.add(
      { kind: "earlier-draft", path, source, historyId: edit?.lineage ?? randomId(), step: edit?.step },
      origin,
    ).id;
  }

  private show(state: DraftState): void {
    const isCalm = state.kind === "saved" || state.kind === "saving";
    this.state = isCalm && this.unsettled ? { kind: "unsettled", other: this.unsettled } : state;
    this.listener?.stateChanged(this.state);
  }
}

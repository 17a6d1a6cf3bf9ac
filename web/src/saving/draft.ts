// One editor's text: puts each edit in the outbox, and follows what other tabs and computers have done.

import { type ApiError, personId, randomId } from "../api";
import type { Draft as ServerDraft } from "../api-types";
import { onReturn } from "../dom";
import { readDraft } from "./delivery";
import { fingerprint } from "./fingerprint";
import type { DraftWork, Entry, Origin } from "./outbox";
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
  | { kind: "conflict"; theirs: ServerDraft };

export interface DraftListener {
  stateChanged(state: DraftState): void;
  /** The text has changed outside this editor. */
  textChanged(source: string): void;
}

/** While the student works, the text is kept as an earlier draft this often. */
const KEEP_EVERY_MS = 5 * 60_000;
/** So is a text that loses more than half of itself at once, if that is at least this many characters. */
const BIG_DELETION = 20;

export class Draft {
  source: string;
  private base: number;
  private ancestors: number[] = [];
  private lineage = randomId();
  private entry: Entry<DraftWork> | null = null;
  private state: DraftState = { kind: "unknown" };
  private listener: DraftListener | null = null;
  /** False while the text can be had again from elsewhere: it is an attempt, or an earlier draft. */
  private needsKeeping = true;
  private keptAt = -Infinity;
  /** Counts changes, so that a slow answer about an older state is ignored. */
  private changes = 0;

  constructor(readonly setup: DraftSetup) {
    this.source = setup.saved?.source ?? setup.starter;
    this.base = setup.saved?.revision ?? 0;
    onOutcome((entry, outcome) => entry.kind === "draft" && entry.path === setup.path && this.sent(entry, outcome));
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
    this.ancestors = [...new Set(this.ancestors).add(fingerprint(this.source))];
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

  /** Settles a conflict. The text that is not chosen becomes an earlier draft. */
  choose(choice: "mine" | "theirs", theirs: ServerDraft): void {
    if (choice === "mine") {
      this.addToHistory(theirs.source, randomId());
      this.startFrom(theirs.revision);
      this.enqueue();
      this.show({ kind: "saving" });
    } else {
      this.addToHistory(this.source, this.lineage);
      if (this.entry) outbox.remove(this.entry);
      this.take(theirs);
      void this.catchUp();
    }
    void send();
  }

  /** Brings in the latest text: one that is waiting on this computer, or else the server's. */
  async catchUp(): Promise<void> {
    const waiting = this.waiting();
    if (waiting.some(({ id }) => id === this.entry?.id)) return;
    const newest = waiting.at(-1);
    if (newest) return this.resume(newest);
    if (!personId) return;

    const changes = ++this.changes;
    const saved = await readDraft(this.setup.path).catch(() => undefined);
    if (saved === undefined || changes !== this.changes) return;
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
    ({ base: this.base, ancestors: this.ancestors, lineage: this.lineage } = entry);
    this.bringIn(entry.source);
    const outcome = outcomeOf(entry);
    if (outcome) this.sent(entry, outcome);
    else this.showWaiting();
  }

  private take(saved: ServerDraft): void {
    this.entry = null;
    this.startFrom(saved.revision);
    this.bringIn(saved.source);
    this.show({ kind: "saved" });
  }

  private startFrom(revision: number): void {
    this.changes++;
    this.base = revision;
    this.ancestors = [];
    this.lineage = randomId();
  }

  private bringIn(source: string): void {
    if (source === this.source) return;
    this.source = source;
    this.needsKeeping = true;
    this.keptAt = -Infinity;
    this.listener?.textChanged(source);
  }

  private enqueue(): void {
    const { setup, source, base, ancestors, lineage, entry: older } = this;
    this.changes++;
    // A visitor's unchanged starter is not queued: it would conflict with their saved draft when they sign in.
    const isWork = personId !== null || source !== setup.starter;
    this.entry = isWork
      ? outbox.add({ kind: "draft", path: setup.path, source, base, ancestors, lineage }, setup.origin)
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
      const outlivesPage = outbox.outlivesPage(this.entry ?? entry);
      this.show({ kind: "failed", error: outcome.error, outlivesPage });
    } else if (outcome.state === "conflict") this.show({ kind: "conflict", theirs: outcome.theirs });
    else if (outcome.state === "saved") this.saved(entry.source, outcome.revision);
    else void this.catchUp();
  }

  private saved(source: string, revision: number): void {
    if (source === this.source) {
      if (this.entry) outbox.remove(this.entry);
      this.entry = null;
      this.startFrom(revision);
      this.show({ kind: "saved" });
      return;
    }
    // The student has typed on meanwhile.
    this.base = revision;
    this.ancestors = this.ancestors.slice(Math.max(0, this.ancestors.indexOf(fingerprint(source))));
    this.show({ kind: "saving" });
  }

  private keep(): void {
    const isWork = this.source !== this.setup.starter && this.source.trim() !== "";
    if (this.needsKeeping && isWork) this.addToHistory(this.source, randomId());
    this.needsKeeping = false;
    this.keptAt = Date.now();
  }

  private addToHistory(source: string, historyId: string): void {
    outbox.add({ kind: "earlier-draft", path: this.setup.path, source, historyId }, this.setup.origin);
    sendSoon();
  }

  private show(state: DraftState): void {
    this.state = state;
    this.listener?.stateChanged(state);
  }
}

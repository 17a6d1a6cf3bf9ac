// The files that are being written. They save themselves, and are merged with other authors' changes.

import { isCleared } from "../account/tabs";
import { ApiError, api } from "../api";
import type { ItemState, SavedFiles, WorkingCopy as Stored, TextSetAside } from "../api-types";
import { onReturn } from "../dom";
import { tabStore } from "../storage";
import { Timer } from "../timer";
import { clashLabel, clashText } from "./field-names";
import {
  type Clash,
  type Content,
  clone,
  type Edits,
  listed,
  MANIFEST,
  merge,
  onlyEdited,
  renumber,
  same,
} from "./merge";

const TYPING_PAUSE_MS = 400;
const RETRY_MS = 3000;

type Kept = Edits & { setAside: TextSetAside[] };

export type Status =
  | { is: "saved"; state: ItemState }
  | { is: "saving" }
  | { is: "failed"; error: ApiError; isKept: boolean }
  | { is: "conflict"; theirs: Stored; clashes: Clash[] };

export interface CopyListener {
  statusChanged(status: Status): void;
  /** Called when a save by the author `by` has replaced the content. Views of the content must be rebuilt. */
  replaced(by: string): void;
}

function contentOf({ files, binary_files, form }: Stored): Content {
  return clone({ files, binaries: binary_files, form: form ?? null });
}

/** The parts of `Content` that an author sees, sorted so that two versions can be compared. */
function shown({ files, binaries, form }: Content): unknown {
  const entries = Object.entries({ ...files, ...binaries }).filter(([path]) => !form || path !== MANIFEST);
  return [entries.sort(), form && { ...form, cases: listed(form.cases) }];
}

export class WorkingCopy {
  content: Content;
  /** The hash of the files that the server has. */
  hash: string;
  readonly canChange: boolean;
  readonly unit: string;
  private saved: Content;
  /** A save that the server may or may not have. */
  private sent: Content | null = null;
  /** The texts that were not chosen in a conflict. They are sent with the next save. */
  private setAside: TextSetAside[] = [];
  private status: Status;
  private saving: Promise<unknown> = Promise.resolve();
  private readonly timer = new Timer(() => this.flush());
  private listener: CopyListener | undefined;

  /** `place` is the item's path in the API. */
  constructor(
    readonly place: string,
    stored: Stored,
  ) {
    this.content = contentOf(stored);
    this.saved = clone(this.content);
    this.hash = stored.hash;
    this.canChange = stored.can_change;
    this.unit = stored.unit;
    this.status = { is: "saved", state: stored.state };
    const kept = this.canChange && tabStore.get<Kept | [mine: Content, base: Content]>(place);
    // A tab that stayed open through an upgrade may hold the older format, a `[mine, base]` pair.
    if (Array.isArray(kept)) this.resume({ mine: kept[0], base: kept[1], sent: null, setAside: [] }, stored);
    else if (kept) this.resume(kept, stored);
  }

  /** Restores the edits that this tab had not saved before it was reloaded. */
  private resume({ base, mine, sent, setAside }: Kept, stored: Stored): void {
    const { files, binaries } = this.saved;
    const edited = new Set([base, mine, sent].flatMap((it) => Object.keys({ ...it?.files, ...it?.binaries })));
    const others = (all: Record<string, string>) => Object.entries(all).filter(([path]) => !edited.has(path));
    const whole = (part: Content): Content => ({
      files: { ...Object.fromEntries(others(files)), ...part.files },
      binaries: { ...Object.fromEntries(others(binaries)), ...part.binaries },
      form: part.form,
    });
    [this.saved, this.content, this.sent, this.setAside] = [whole(base), whole(mine), sent && whole(sent), setAside];
    this.join(stored);
  }

  start(listener: CopyListener): void {
    this.listener = listener;
    this.tell(this.status);
    if (this.isEdited) this.edited();
    onReturn(() => (this.isEdited ? this.flush() : this.catchUp()));
    addEventListener("beforeunload", (event) => {
      if (!this.isEdited || isCleared) return;
      this.keep();
      event.preventDefault();
    });
  }

  get isEdited(): boolean {
    return !same(this.content, this.saved) || this.sent !== null || this.setAside.length > 0;
  }

  get paths(): string[] {
    return Object.keys({ ...this.content.files, ...this.content.binaries });
  }

  get isLesson(): boolean {
    return this.place.startsWith("/lessons/");
  }

  /** Whether this is an exercise whose manifest cannot be shown as a form just now. */
  get needsFilesView(): boolean {
    return !this.content.form && !this.isLesson;
  }

  /** Drops the form, so that the manifest's text is saved as it is. Call `reload` first, so that the two agree. */
  dropForm(): void {
    this.content.form = null;
    this.saved.form = null;
  }

  /** Call it after each change to `content`. */
  edited(): void {
    if (this.status.is === "saved") this.tell({ is: "saving" });
    this.timer.start(TYPING_PAUSE_MS);
  }

  /** Saves now, and returns whether the server has every change. */
  flush(): Promise<boolean> {
    return this.inTurn(() => this.save());
  }

  /** Saves, then runs `use` while further saves wait. Returns null if the save failed. */
  whenSaved<Answer>(use: () => Promise<Answer>): Promise<Answer | null> {
    return this.inTurn(async () => ((await this.save()) ? use() : null));
  }

  /** Saves, and reads the manifest and the form back, so that the two agree. */
  async reload(): Promise<boolean> {
    const read = async (): Promise<boolean> => this.adoptUnlessEdited(await this.read());
    return (await this.whenSaved(read).catch(() => null)) ?? false;
  }

  notePublished(): void {
    if (this.status.is === "saved") this.tell({ is: "saved", state: "published" });
  }

  /**
   * Adds files in place of `replaced`, and saves. If the server refuses them, or they can be neither saved nor
   * stored in the tab, undoes the change and throws.
   */
  async add(files: Content["files"], binaries: Content["binaries"], ...replaced: string[]): Promise<void> {
    const before = clone(this.content);
    const paths = [...Object.keys({ ...files, ...binaries }), ...replaced];
    for (const path of paths) this.remove(path);
    Object.assign(this.content.files, files);
    Object.assign(this.content.binaries, binaries);
    if (await this.flush()) return;
    const { status } = this;
    const refusal = status.is === "failed" && [413, 422].includes(status.error.status) && status.error;
    if (!refusal && this.keep()) return;
    for (const path of paths) this.take(path, before);
    await this.flush();
    throw refusal || new Error("This browser has no room to keep that file. Add it once your changes are saved.");
  }

  remove(path: string): void {
    delete this.content.files[path];
    delete this.content.binaries[path];
  }

  /** Ends a conflict. Where the two clash, the text that is not chosen is set aside. */
  resolve(theirs: Stored, winner: "mine" | "theirs"): void {
    this.join(theirs, winner);
    this.edited();
  }

  /** Loads another author's saved changes, unless there are unsaved edits here. Returns whether it loaded any. */
  catchUp(): Promise<boolean> {
    return this.inTurn(async () => {
      const stored = await this.read().catch(() => null);
      const isTaken = stored !== null && stored.hash !== this.hash && this.adoptUnlessEdited(stored);
      if (isTaken) this.listener?.replaced(stored.saved_by ?? "");
      return isTaken;
    });
  }

  private take(path: string, from: Content): void {
    this.remove(path);
    for (const sort of ["files", "binaries"] as const) {
      const content = from[sort][path];
      if (content !== undefined) this.content[sort][path] = content;
    }
  }

  /** Merges `theirs` into the content. On a clash with no `winner`, asks the author and returns false. */
  private join(theirs: Stored, winner?: "mine" | "theirs"): boolean {
    const mine = this.content;
    const { merged, clashes } = merge({ base: this.saved, mine, sent: this.sent }, contentOf(theirs), winner ?? "mine");
    if (clashes.length && !winner) {
      this.tell({ is: "conflict", theirs, clashes });
      return false;
    }
    for (const clash of clashes) {
      const text = clashText(clash, winner === "mine" ? "theirs" : "mine");
      const whose = winner === "mine" && !clash.isBinary ? `, as ${theirs.saved_by} had it` : "";
      if (text)
        this.setAside.push({ label: clashLabel(clash, this.isLesson) + whose, text, is_binary: clash.isBinary });
    }
    [this.saved, this.hash, this.sent] = [contentOf(theirs), theirs.hash, null];
    // The files view shows the manifest's text, and no form.
    if (!mine.form) [merged.form, this.saved.form] = [null, null];
    this.tell({ is: "saving" });
    if (same(shown(merged), shown(mine))) {
      // Nothing on the screen is out of date, so the author's typing is not disturbed.
      Object.assign(mine.files, merged.files);
      renumber(mine.form?.cases ?? [], merged.form?.cases ?? []);
    } else {
      this.content = merged;
      this.listener?.replaced(theirs.saved_by ?? "");
    }
    return true;
  }

  private inTurn<Answer>(work: () => Promise<Answer>): Promise<Answer> {
    const done = this.saving.then(work);
    this.saving = done.catch(() => {});
    return done;
  }

  private async save(): Promise<boolean> {
    this.timer.cancel();
    if (isCleared) return false;
    if (this.status.is === "saved" && !this.isEdited) return true;
    try {
      // After an unanswered save or a clash, read and merge the server's files before sending.
      const isUnsure = this.sent !== null || this.status.is === "conflict";
      if (!isUnsure && (await this.send())) return true;
      while (this.join(await this.read())) if (await this.send()) return true;
      this.keep();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.tell({ is: "failed", error, isKept: this.keep() });
      if (error.isTemporary) this.timer.start(RETRY_MS);
    }
    return false;
  }

  /** Gives false if somebody else has saved first. */
  private async send(): Promise<boolean> {
    const [sent, set_aside] = [clone(this.content), [...this.setAside]];
    const binary_files = same(sent.binaries, this.saved.binaries) ? undefined : sent.binaries;
    const change = { files: sent.files, binary_files, form_values: sent.form, base: this.hash, set_aside };
    this.sent = sent;
    this.keep();
    const answer = await api<SavedFiles>("PUT", `${this.place}/files`, change).catch((error: ApiError) => {
      if (!error.isTemporary) this.sent = null;
      if (error.status !== 409) throw error;
    });
    if (!answer) return false;
    [this.saved, this.hash, this.sent, this.setAside] = [sent, answer.hash, null, []];
    tabStore.remove(this.place);
    if (this.isEdited) this.timer.start(TYPING_PAUSE_MS);
    this.tell(this.isEdited ? { is: "saving" } : { is: "saved", state: answer.state });
    return true;
  }

  /**
   * Stores unsaved edits, so that a reload or a new sign-in loses nothing. They go in the tab's storage, because
   * solutions must not outlast the tab on a shared computer. Returns false if there was not room for everything.
   */
  private keep(): boolean {
    if (isCleared) return false;
    const edits = { ...onlyEdited({ base: this.saved, mine: this.content, sent: this.sent }), setAside: this.setAside };
    if (tabStore.set(this.place, edits)) return true;
    for (const content of [edits.base, edits.mine, edits.sent]) if (content) content.binaries = {};
    tabStore.set(this.place, edits);
    return false;
  }

  private read(): Promise<Stored> {
    return api("GET", `${this.place}/files`);
  }

  private adoptUnlessEdited(stored: Stored): boolean {
    if (this.isEdited) return false;
    this.content = contentOf(stored);
    [this.saved, this.hash] = [clone(this.content), stored.hash];
    tabStore.remove(this.place);
    this.tell({ is: "saved", state: stored.state });
    return true;
  }

  private tell(status: Status): void {
    this.status = status;
    this.listener?.statusChanged(status);
  }
}

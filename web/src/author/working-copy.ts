// The files that are being written. They save themselves, and never over somebody else's changes.

import { isCleared } from "../account/tabs";
import { ApiError, api } from "../api";
import type { ExerciseForm, ItemState, SavedFiles, WorkingCopy as Stored } from "../api-types";
import { onReturn } from "../dom";
import { tabStore } from "../storage";

export const MANIFEST = "exercise.toml";
const TYPING_PAUSE_MS = 400;
const RETRY_MS = 3000;

/** While there is a `form`, the manifest is the one that it was read from, and the server joins the two. */
interface Content {
  files: Record<string, string>;
  /** In base64. */
  binaries: Record<string, string>;
  form: ExerciseForm | null;
}

export type Status =
  | { is: "saved"; state: ItemState }
  | { is: "saving" }
  | { is: "failed"; error: ApiError }
  | { is: "conflict"; theirs: Stored; paths: string[] };

export interface CopyListener {
  statusChanged(status: Status): void;
  /** The content has been replaced from outside, so whatever shows it must start again. */
  replaced(): void;
}

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

function contentOf({ files, binary_files, form }: Stored): Content {
  return { files, binaries: binary_files, form: form ?? null };
}

function clone({ files, binaries, form }: Content): Content {
  return { files: { ...files }, binaries: { ...binaries }, form: JSON.parse(JSON.stringify(form)) };
}

export class WorkingCopy {
  content: Content;
  /** Of what the server has. */
  hash: string;
  readonly canChange: boolean;
  private saved: Content;
  private status: Status;
  private saving: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;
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
    this.status = { is: "saved", state: stored.state };
    // Solutions must not outlast the tab on a shared computer, so this is all that is kept.
    const kept = this.canChange && tabStore.get<[Content, Content, string]>(place);
    if (kept) [this.content, this.saved, this.hash] = kept;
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
    return !same(this.content, this.saved);
  }

  get paths(): string[] {
    return Object.keys({ ...this.content.files, ...this.content.binaries });
  }

  /** Whether it is an exercise whose manifest has no form just now. */
  get needsFilesView(): boolean {
    return !this.content.form && this.place.startsWith("/exercises/");
  }

  /** Lets the manifest's own text count. The two have to agree first. */
  dropForm(): void {
    this.content.form = null;
    this.saved.form = null;
  }

  /** Call it after each change to `content`. */
  edited(): void {
    if (this.status.is === "saved") this.tell({ is: "saving" });
    this.saveAfter(TYPING_PAUSE_MS);
  }

  /** Saves now. Gives whether the server has all that there was to save. */
  flush(): Promise<boolean> {
    return this.inTurn(() => this.save());
  }

  /** Does something to the saved files, and saves nothing more until it is done. */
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

  /** Adds files, perhaps in place of another, and saves them. If the server refuses, that is undone and thrown. */
  async add(files: Content["files"], binaries: Content["binaries"], ...replaced: string[]): Promise<void> {
    const before = clone(this.content);
    const paths = [...Object.keys({ ...files, ...binaries }), ...replaced];
    for (const path of paths) this.remove(path);
    Object.assign(this.content.files, files);
    Object.assign(this.content.binaries, binaries);
    await this.flush();
    const { status } = this;
    if (status.is !== "failed" || ![413, 422].includes(status.error.status)) return;
    for (const path of paths) this.take(path, before);
    await this.flush();
    throw status.error;
  }

  remove(path: string): void {
    delete this.content.files[path];
    delete this.content.binaries[path];
  }

  /** Ends a conflict. With `keepsMine`, only the files that were edited here replace theirs. */
  resolve(theirs: Stored, keepsMine: boolean): void {
    const [mine, paths] = [this.content, keepsMine ? this.editedPaths() : []];
    this.adopt(theirs);
    for (const path of paths) this.take(path, mine);
    if (paths.includes(MANIFEST)) this.content.form = mine.form;
    this.listener?.replaced();
    this.edited();
  }

  /** Takes up what somebody else has saved, and gives whether there was any. */
  catchUp(): Promise<boolean> {
    return this.inTurn(async () => {
      const stored = await this.read().catch(() => null);
      const isTaken = stored !== null && stored.hash !== this.hash && this.adoptUnlessEdited(stored);
      if (isTaken) this.listener?.replaced();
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

  private editedPaths(): string[] {
    const [now, before] = [this.content, this.saved].map(({ files, binaries }) => ({ ...files, ...binaries }));
    const isFormEdited = !same(this.content.form, this.saved.form);
    const isEdited = (path: string): boolean => now?.[path] !== before?.[path] || (path === MANIFEST && isFormEdited);
    return Object.keys({ ...now, ...before }).filter(isEdited);
  }

  private inTurn<Answer>(work: () => Promise<Answer>): Promise<Answer> {
    const done = this.saving.then(work);
    this.saving = done.catch(() => {});
    return done;
  }

  private async save(): Promise<boolean> {
    clearTimeout(this.timer);
    if (this.status.is === "conflict") return this.keep();
    const sent = clone(this.content);
    if (this.status.is === "saved" && same(sent, this.saved)) return true;
    const binary_files = same(sent.binaries, this.saved.binaries) ? undefined : sent.binaries;
    try {
      const change = { files: sent.files, binary_files, form_values: sent.form, base: this.hash };
      const { hash, state } = await api<SavedFiles>("PUT", `${this.place}/files`, change);
      [this.saved, this.hash] = [sent, hash];
      tabStore.remove(this.place);
      if (this.isEdited) this.saveAfter(TYPING_PAUSE_MS);
      this.tell(this.isEdited ? { is: "saving" } : { is: "saved", state });
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const theirs = error.status === 409 && (await this.read().catch(() => null));
      this.tell(theirs ? { is: "conflict", theirs, paths: this.editedPaths() } : { is: "failed", error });
      if (error.isTemporary) this.saveAfter(RETRY_MS);
      return this.keep();
    }
  }

  /** So that a reload, or signing in again, loses nothing. */
  private keep(): false {
    tabStore.set(this.place, [this.content, this.saved, this.hash]);
    return false;
  }

  private saveAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), ms);
  }

  private read(): Promise<Stored> {
    return api("GET", `${this.place}/files`);
  }

  private adoptUnlessEdited(stored: Stored): boolean {
    if (this.isEdited) return false;
    this.adopt(stored);
    return true;
  }

  private adopt(stored: Stored): void {
    this.content = contentOf(stored);
    [this.saved, this.hash] = [clone(this.content), stored.hash];
    tabStore.remove(this.place);
    this.tell({ is: "saved", state: stored.state });
  }

  private tell(status: Status): void {
    this.status = status;
    this.listener?.statusChanged(status);
  }
}

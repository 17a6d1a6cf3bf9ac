// Saves the editor's text to the server as it changes, and says truthfully whether it is there.

import { ApiError, api, whoId } from "../api";
import { el, fill } from "../dom";
import { troubleNotice } from "../workbench/trouble";
import { draftPath, forgetDraft, isNewer, keepDraft, keptDraft } from "./kept-draft";
import type { Setup } from "./types";

/** Typing starts at most one save in this time. */
const SAVE_EVERY_MS = 1500;
const RETRY_MS = 4000;
/** Browsers let a request outlive its page only up to 64 KiB, and JSON can take several bytes a character. */
const KEEPALIVE_CHARACTERS = 10_000;

export class Draft {
  readonly status: HTMLElement = el("span", { class: "badge draft-status", hidden: true });
  /** What the editor should open with. */
  readonly opening: string;
  /** Unsaved code in this browser that is older than the server's draft. */
  readonly leftOver: string | null = null;

  private unsaved: string | null = null;
  private isKept = false;
  private isFailing = false;
  private isSending = false;
  private timer: number | undefined;
  private readonly slug: string;
  private readonly clockGap: number;

  constructor(
    { slug, starter, draft, now }: Setup,
    private readonly problem: HTMLElement,
  ) {
    this.slug = slug;
    this.clockGap = now - Date.now();
    this.opening = draft?.source ?? starter;
    if (draft) this.show("good", "Saved");

    const kept = keptDraft(slug);
    if (kept?.source === draft?.source) {
      forgetDraft(slug);
    } else if (kept && isNewer(kept, draft)) {
      this.opening = kept.source;
      this.isFailing = true;
      this.changed(kept.source);
    } else if (kept) {
      this.leftOver = kept.source;
    }

    addEventListener("online", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      if (this.unsaved !== null && !this.isKept && this.isFailing) event.preventDefault();
    });
  }

  changed(source: string): void {
    this.isKept = keepDraft(this.slug, { source, editedAt: Date.now() + this.clockGap });
    if (!whoId) return;
    this.unsaved = source;
    if (this.isFailing) this.show("warn", "Not saved yet");
    else this.show("", "Saving…");
    this.saveSoon();
  }

  /** One request at a time, so that an older text cannot overtake a newer one. */
  async save(): Promise<void> {
    const source = this.unsaved;
    if (source === null || this.isSending) return;
    this.isSending = true;
    try {
      await api("PUT", draftPath(this.slug), { source }, { keepalive: source.length < KEEPALIVE_CHARACTERS });
      this.saved(source);
    } catch (error) {
      this.failed(error, source);
    } finally {
      this.isSending = false;
    }
  }

  private saved(source: string): void {
    this.isFailing = false;
    fill(this.problem);
    if (this.unsaved !== source) {
      this.saveSoon();
      return;
    }
    this.unsaved = null;
    // Another tab may have put its own unsaved text there meanwhile.
    if (keptDraft(this.slug)?.source === source) forgetDraft(this.slug);
    this.show("good", "Saved");
  }

  private failed(error: unknown, source: string): void {
    this.isFailing = true;
    if (error instanceof ApiError && error.isTemporary) {
      this.show("warn", "Not saved yet");
      const where = this.isKept ? "Your code is kept on this computer" : "Keep this page open";
      this.warn(el("p", { class: "notice warn", role: "status" }, `${where} until Pegboard can be reached again.`));
      this.saveSoon(RETRY_MS);
      return;
    }
    this.show("bad", "Not saved");
    this.warn(troubleNotice(error));
    if (this.unsaved !== source) this.saveSoon();
  }

  private saveSoon(ms: number = SAVE_EVERY_MS): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.save();
    }, ms);
  }

  /** A screen reader would repeat a notice that is put up again at every retry. */
  private warn(notice: HTMLElement): void {
    if (notice.textContent !== this.problem.textContent) fill(this.problem, notice);
  }

  private show(tone: string, text: string): void {
    this.status.hidden = false;
    this.status.className = `badge draft-status ${tone}`;
    this.status.textContent = text;
  }
}

// Shows whether an editor's text is saved, and asks which version to keep after a conflict.

import { accountKey } from "../api";
import type { Language } from "../api-types";
import { alertNotice, type Child, el, fill, row, smallButton } from "../dom";
import { shortTime } from "../format";
import type { Draft, DraftState, Question } from "../saving/draft";
import { preview } from "./earlier-drafts";
import { errorMessage } from "./request-errors";

export class DraftStatus {
  readonly badge: HTMLElement = el("span", { class: "badge draft-status", hidden: true });
  readonly notice: HTMLElement = el("div", { class: "draft-notice" });
  /** What the notice is about. It is redrawn only when this changes, or a screen reader would repeat it. */
  private topic = "";

  constructor(
    private readonly draft: Draft,
    private readonly language: Language,
    private readonly noun: "program" | "answer",
  ) {}

  show(state: DraftState): void {
    if (state.kind === "conflict" || state.kind === "unsettled") {
      this.label("warn", "Two versions");
      this.explain(JSON.stringify(state), () => this.question(state));
    } else if (state.kind === "failed" && state.error.isTemporary) {
      const words = state.outlivesPage
        ? "Your work is kept on this computer until Pegboard can be reached again."
        : "Keep this page open until Pegboard can be reached again.";
      this.label("warn", "Not saved yet");
      this.explain(words, () => el("p", { class: "notice warn", role: "status" }, words));
    } else if (state.kind === "failed") {
      this.label("bad", "Not saved");
      this.explain(state.error.message, () => alertNotice("warn", ...errorMessage(state.error)));
    } else {
      const visitor = accountKey ? "Kept here only" : "In this tab only";
      const labels = { unknown: "", saved: "Saved", saving: "Saving…", visitor };
      this.label(state.kind === "saved" ? "good" : "", labels[state.kind]);
      this.explain("", () => null);
    }
  }

  private label(tone: string, text: string): void {
    this.badge.hidden = !text;
    this.badge.className = `badge draft-status ${tone}`;
    this.badge.textContent = text;
  }

  private explain(topic: string, content: () => Child): void {
    if (topic === this.topic) return;
    this.topic = topic;
    fill(this.notice, content());
    const isInUse = this.notice.parentElement?.contains(document.activeElement);
    if (isInUse) this.notice.querySelector(".conflict")?.scrollIntoView({ block: "nearest" });
  }

  private question(question: Question): HTMLElement {
    const { source, saved_at } = question.other;
    const useOther = question.kind === "conflict" ? "Use the saved one" : "Use the other one";
    const origin = question.kind === "conflict" ? "saved" : "typed while Pegboard was out of reach, and arrived";
    const choice = (label: string, which: "editor" | "other"): HTMLElement =>
      smallButton(label, () => this.draft.choose(which, question));
    const heading = el("strong", {}, `You have two versions of this ${this.noun}. Which do you want to go on with?`);
    return el(
      "div",
      { class: "notice warn conflict stack tight", role: "group", "aria-label": "Two versions" },
      el("p", { role: "alert" }, heading),
      el("p", {}, `One is in the editor. The other was ${origin} on ${shortTime(saved_at)}:`),
      preview(this.language, source),
      row(choice(useOther, "other"), choice("Use the one in the editor", "editor")),
      el("p", { class: "small" }, "Nothing is lost. The one that you do not choose goes under “Earlier drafts”."),
    );
  }
}

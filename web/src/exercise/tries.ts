// Says how many tries are left, and offers other values.

import { api, personId } from "../api";
import type { OwnVariant, ShownAttempt } from "../api-types";
import { el, fill, smallButton } from "../dom";
import { send } from "../saving/sender";
import { type Editor, isQuestion } from "../workbench/editor";
import { errorNotice } from "../workbench/request-errors";
import type { Setup } from "./report";

const SOLVED = "You have got this right. More answers cannot lower your mark.";

export class Tries {
  readonly element = el("div", { class: "row spread tries" });
  private readonly words = el("p", { class: "muted small grow", role: "status" });
  private used: number;
  private isSolved = false;
  private wasPractice = false;

  constructor(
    private readonly setup: Setup,
    private readonly editor: Editor,
    private readonly notices: HTMLElement,
  ) {
    const { tries, tries_used, has_values } = setup.variant;
    const canDraw = has_values && personId !== null;
    this.used = tries_used;
    this.element.hidden = (!tries && !canDraw) || document.querySelector("#remarks[data-closed]") !== null;
    fill(this.element, this.words, canDraw && smallButton("Try another", () => this.drawAnother()));
    if (!this.element.hidden) addEventListener("focus", () => this.catchUp());
    this.show();
  }

  /** Whether the latest answer has counted already, and sending it again would cost a try. */
  get wouldBeWasted(): boolean {
    return !this.wasPractice && this.used < (this.setup.variant.tries ?? 0);
  }

  follow({ try_number, report }: ShownAttempt): void {
    this.used = Math.max(this.used, try_number ?? 0);
    this.wasPractice = report?.practice ?? false;
    this.show();
  }

  notePass(): void {
    this.isSolved = true;
    this.show();
  }

  private show(): void {
    const { tries, has_values } = this.setup.variant;
    const left = tries && (this.isSolved ? SOLVED : triesLeft(tries - this.used, has_values));
    fill(this.words, left || "You have values of your own.");
  }

  /** Another tab may have drawn other values, or the teacher may have changed the question. */
  private async catchUp(): Promise<void> {
    const { slug, variant } = this.setup;
    const now = await api<OwnVariant>("GET", `/exercises/${slug}/variant`).catch(() => variant);
    if (now.id === variant.id) return;
    await send();
    location.reload();
  }

  private async drawAnother(): Promise<void> {
    const { slug, variant } = this.setup;
    try {
      const { starter } = await api<OwnVariant>("POST", `/exercises/${slug}/variant`);
      // Code that the student has written is still of use, unless it began from the old values.
      const isKept = !isQuestion(variant.kind) && starter === variant.starter;
      if (!isKept) this.editor.replace(starter);
      await send();
      location.reload();
    } catch (error) {
      fill(this.notices, errorNotice(error));
    }
  }
}

function triesLeft(left: number, hasValues: boolean): string {
  if (left === 1) return "You have 1 try left for marks.";
  if (left > 1) return `You have ${left} tries left for marks.`;
  return hasValues
    ? "Your tries are used. More answers are practice, until you try another."
    : "Your tries are used. More answers are practice.";
}

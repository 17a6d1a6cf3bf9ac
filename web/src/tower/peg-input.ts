// Turns drags, taps and keys into picking a disk up and putting it down.

import { el } from "../dom";
import type { Point } from "./board";
import type { Play } from "./play";
import { disksOn, PEGS, type Peg, type Position } from "./rules";
import { describePeg } from "./words";

/** A pointer that moves less than this is tapping, not dragging. */
const DRAG_THRESHOLD_PX = 8;
/** A drag this brief that stays on its peg was meant as a tap. */
const TAP_MS = 250;

const inputs: PegInput[] = [];

/** Three transparent buttons that lie over the board, one on each peg. */
export class PegInput {
  readonly element: HTMLElement;
  private readonly buttons: Record<Peg, HTMLButtonElement>;
  private pointerDown: PointerEvent | null = null;
  private hasDragged = false;
  /** The peg whose disk was in the air when the drag began. */
  private heldBefore: Peg | null = null;

  constructor(private readonly player: Play) {
    this.buttons = { A: this.pegButton("A"), B: this.pegButton("B"), C: this.pegButton("C") };
    this.element = el("div", { class: "tower-pegs" }, ...Object.values(this.buttons));
    if (inputs.push(this) === 1) addEventListener("keydown", routeKey);
  }

  show(position: Position): void {
    for (const peg of PEGS) {
      const button = this.buttons[peg];
      button.setAttribute("aria-label", describePeg(position, peg));
      button.setAttribute("aria-pressed", String(this.player.held === peg));
      button.classList.toggle("has-disks", disksOn(position, peg).length > 0);
    }
  }

  /** Puts the held disk on the peg, or picks up the peg's top disk if none is held. */
  choose(peg: Peg): void {
    if (this.player.held) this.player.putDown(peg);
    else this.player.pickUp(peg);
  }

  press(peg: Peg): void {
    this.buttons[peg].focus({ preventScroll: true });
    this.choose(peg);
  }

  private pegButton(peg: Peg): HTMLButtonElement {
    return el("button", {
      type: "button",
      class: "tower-peg",
      "data-peg": peg,
      "aria-keyshortcuts": PEGS.indexOf(peg) + 1,
      onpointerdown: (event: PointerEvent) => this.down(peg, event),
      onpointermove: (event: PointerEvent) => this.drag(event),
      onpointerup: (event: PointerEvent) => this.up(event),
      onpointercancel: () => this.cancel(),
      // Ignore the click that can end a drag. A click from the keyboard has a `detail` of 0.
      onclick: (event: MouseEvent) => (event.detail === 0 || !this.hasDragged) && this.choose(peg),
      onkeydown: (event: KeyboardEvent) => this.key(peg, event),
    });
  }

  private down(peg: Peg, event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.buttons[peg].setPointerCapture(event.pointerId);
    this.pointerDown = event;
    this.hasDragged = false;
  }

  private drag(event: PointerEvent): void {
    const { pointerDown, player } = this;
    if (pointerDown?.pointerId !== event.pointerId) return;
    if (!this.hasDragged && Math.hypot(event.x - pointerDown.x, event.y - pointerDown.y) > DRAG_THRESHOLD_PX) {
      this.hasDragged = true;
      this.heldBefore = player.held;
      player.pickUp(this.pegAt(pointerDown));
    }
    if (!this.hasDragged || !player.held) return;
    player.dragTo(event);
    this.showDropTarget(this.pegAt(event));
  }

  private up(event: PointerEvent): void {
    const { pointerDown, player } = this;
    if (pointerDown?.pointerId !== event.pointerId) return;
    const peg = this.pegAt(event);
    const wasTap = peg === this.pegAt(pointerDown) && event.timeStamp - pointerDown.timeStamp < TAP_MS;
    if (this.hasDragged && wasTap) {
      player.pickUp(this.heldBefore ?? peg);
      if (this.heldBefore) player.putDown(peg);
    } else if (this.hasDragged && player.held) player.putDown(peg);
    this.pointerDown = null;
    this.showDropTarget(null);
  }

  /** The browser has taken the touch over, to scroll the page. */
  private cancel(): void {
    if (this.hasDragged && this.player.held) this.player.putDown(this.player.held);
    this.pointerDown = null;
    this.showDropTarget(null);
  }

  private key(peg: Peg, event: KeyboardEvent): void {
    if (event.key === "Escape" && this.player.held) this.player.putDown(this.player.held);
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.buttons[PEGS[PEGS.indexOf(peg) + way] ?? peg].focus();
  }

  private showDropTarget(target: Peg | null): void {
    for (const peg of PEGS) this.buttons[peg].classList.toggle("drop-target", peg === target);
  }

  private pegAt({ x }: Point): Peg {
    return PEGS.find((peg) => x < this.buttons[peg].getBoundingClientRect().right) ?? "C";
  }
}

/** 1, 2 and 3 play the tower in view, so that nobody has to click on it first. */
function routeKey(event: KeyboardEvent): void {
  // On a French keyboard the digits need Shift, so the physical key counts too.
  // eslint-disable-next-line baseline/use-baseline -- Only on-screen keyboards lack these two.
  const [place, isRepeat] = [event.code, event.repeat];
  const peg = PEGS.find((_, index) => event.key === `${index + 1}` || place === `Digit${index + 1}`);
  const field = event.target instanceof Element && event.target.closest("input, textarea, .cell, dialog");
  const isTyping = field && isOnScreen(field);
  if (!peg || isTyping || isRepeat || event.ctrlKey || event.metaKey || event.altKey) return;

  const input = inputForKeys();
  if (!input) return;
  event.preventDefault();
  input.press(peg);
}

/** Of the unsolved towers in view, the one with the focus, or else the one nearest the middle of the screen. */
function inputForKeys(): PegInput | undefined {
  const offCentre = ({ element }: PegInput): number => {
    const { top, bottom } = element.getBoundingClientRect();
    return Math.abs(top + bottom - innerHeight) / 2;
  };
  const inView = inputs
    .filter((input) => offCentre(input) < innerHeight / 2)
    .sort((a, b) => offCentre(a) - offCentre(b));
  const focused = inView.find(({ element }) => element.closest(".tower")?.contains(document.activeElement));
  return [focused, ...inView].find((input) => input && !input.element.closest(".solved")) ?? focused;
}

function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

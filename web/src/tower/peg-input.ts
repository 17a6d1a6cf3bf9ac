// Turns drags, taps and keys into picking a disk up and putting it down.

import { el } from "../dom";
import type { Point } from "./board";
import { disksOn, PEGS, type Peg, type Position } from "./rules";
import { describePeg } from "./words";

export interface Player {
  /** The peg whose top disk is in the air. */
  readonly held: Peg | null;
  /** Lets go of any other disk first. */
  pickUp(peg: Peg): void;
  carry(pointer: Point): void;
  putDown(peg: Peg): void;
}

/** A finger wobbles. Further than this many pixels, it is dragging. */
const WOBBLE = 8;
/** A drag this brief that stays on its peg was meant as a tap. */
const HASTY_MS = 250;

const everyPair: Hands[] = [];

/** Three clear buttons that lie over the board, one on each peg. */
export class Hands {
  readonly element: HTMLElement;
  private readonly buttons: Record<Peg, HTMLButtonElement>;
  private readonly player: Player;
  private grip: PointerEvent | null = null;
  private hasDragged = false;
  /** The peg whose disk was in the air when the drag began. */
  private heldBefore: Peg | null = null;

  constructor(player: Player) {
    this.player = player;
    this.buttons = { A: this.pegButton("A"), B: this.pegButton("B"), C: this.pegButton("C") };
    this.element = el("div", { class: "tower-pegs" }, ...Object.values(this.buttons));
    if (everyPair.push(this) === 1) addEventListener("keydown", routeKey);
  }

  show(position: Position): void {
    for (const peg of PEGS) {
      const button = this.buttons[peg];
      button.setAttribute("aria-label", describePeg(position, peg));
      button.setAttribute("aria-pressed", String(this.player.held === peg));
      button.classList.toggle("laden", disksOn(position, peg).length > 0);
    }
  }

  /** A peg is chosen: take from it, or put the held disk on it. */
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
      // A drag can end in a click as well. One from the keyboard has a `detail` of 0.
      onclick: (event: MouseEvent) => (event.detail === 0 || !this.hasDragged) && this.choose(peg),
      onkeydown: (event: KeyboardEvent) => this.key(peg, event),
    });
  }

  private down(peg: Peg, event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    this.buttons[peg].setPointerCapture(event.pointerId);
    this.grip = event;
    this.hasDragged = false;
  }

  private drag(event: PointerEvent): void {
    const { grip, player } = this;
    if (grip?.pointerId !== event.pointerId) return;
    if (!this.hasDragged && Math.hypot(event.x - grip.x, event.y - grip.y) > WOBBLE) {
      this.hasDragged = true;
      this.heldBefore = player.held;
      player.pickUp(this.pegAt(grip));
    }
    if (!this.hasDragged || !player.held) return;
    player.carry(event);
    this.aim(this.pegAt(event));
  }

  private up(event: PointerEvent): void {
    const { grip, player } = this;
    if (grip?.pointerId !== event.pointerId) return;
    const peg = this.pegAt(event);
    const wasHastyTap = peg === this.pegAt(grip) && event.timeStamp - grip.timeStamp < HASTY_MS;
    if (this.hasDragged && wasHastyTap) {
      player.pickUp(this.heldBefore ?? peg);
      if (this.heldBefore) player.putDown(peg);
    } else if (this.hasDragged && player.held) player.putDown(peg);
    this.grip = null;
    this.aim(null);
  }

  /** The browser has taken the touch over, to scroll the page. */
  private cancel(): void {
    if (this.hasDragged && this.player.held) this.player.putDown(this.player.held);
    this.grip = null;
    this.aim(null);
  }

  private key(peg: Peg, event: KeyboardEvent): void {
    if (event.key === "Escape" && this.player.held) this.player.putDown(this.player.held);
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.buttons[PEGS[PEGS.indexOf(peg) + way] ?? peg].focus();
  }

  private aim(target: Peg | null): void {
    for (const peg of PEGS) this.buttons[peg].classList.toggle("aimed", peg === target);
  }

  private pegAt({ x }: Point): Peg {
    return PEGS.find((peg) => x < this.buttons[peg].getBoundingClientRect().right) ?? "C";
  }
}

/** 1, 2 and 3 play the tower in view, so that nobody has to click on it first. */
function routeKey(event: KeyboardEvent): void {
  // On a French keyboard the digits need Shift, so the key's place counts too.
  // eslint-disable-next-line baseline/use-baseline -- Only on-screen keyboards lack these two.
  const [place, isRepeat] = [event.code, event.repeat];
  const peg = PEGS.find((_, index) => event.key === `${index + 1}` || place === `Digit${index + 1}`);
  const field = event.target instanceof Element && event.target.closest("input, textarea, .cell, dialog");
  const isTyping = field && isOnScreen(field);
  if (!peg || isTyping || isRepeat || event.ctrlKey || event.metaKey || event.altKey) return;

  const offCentre = ({ element }: Hands): number => {
    const { top, bottom } = element.getBoundingClientRect();
    return Math.abs(top + bottom - innerHeight) / 2;
  };
  const inView = everyPair
    .filter((hands) => offCentre(hands) < innerHeight / 2)
    .sort((a, b) => offCentre(a) - offCentre(b));
  const inUse = inView.find(({ element }) => element.closest(".tower")?.contains(document.activeElement));
  // A finished tower passes the keys on to the next.
  const isOpen = (hands?: Hands): boolean => hands !== undefined && !hands.element.closest(".solved");
  const hands = [inUse, ...inView].find(isOpen) ?? inUse;
  if (!hands) return;
  event.preventDefault();
  hands.press(peg);
}

function isOnScreen(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// The tower that plays itself in the fewest moves, with a record of which disk moved.

import { control, el, fill, setEnabled } from "../dom";
import { counted } from "../format";
import { Board, colourOf } from "./board";
import { Panel } from "./panel";
import { moveNumber, positionAfter, reversed, start, timesMoved, upTo } from "./rules";
import { describeMove, watching } from "./words";

export interface WatchOptions {
  disks: number;
  canResize: boolean;
  /** Show the game as its three parts, and stop after each. */
  showsParts: boolean;
}

/** Milliseconds a move, for each notch of the speed slider. */
const PACES = [1800, 1200, 800, 450, 220, 100, 40];
/** A screen reader cannot keep up with quicker moves. */
const QUICKEST_SPOKEN = 1200;

export class Watch extends Panel {
  private disks = 0;
  private made = 0;
  private readonly showsParts: boolean;
  private readonly parts = el("ol", { class: "tower-parts plain" });
  private readonly strip = el("ol", { class: "tower-strip row bottom plain", "aria-label": "Which disk moved" });
  private readonly counters = el("ul", { class: "tower-counters row tight plain", "aria-label": "Moves of each disk" });
  private readonly speed = el("input", {
    type: "range",
    max: PACES.length - 1,
    value: 2,
    oninput: () => this.update(),
  });
  private readonly stopAtBiggest = el("input", { type: "checkbox" });
  private readonly back = control("Back", () => this.stepBy(-1));
  private readonly step = control("Step", () => this.stepBy(1));

  constructor(root: HTMLElement, { disks, canResize, showsParts }: WatchOptions) {
    super();
    this.showsParts = showsParts;
    const restart = control("Restart", () => this.restart(this.disks));
    const record = el(
      "div",
      { class: "tower-record" },
      el("p", { class: "eyebrow" }, "Which disk moved"),
      this.strip,
      el("p", { class: "eyebrow" }, "How often each disk has moved"),
      this.counters,
    );
    root.setAttribute("aria-label", showsParts ? "Tower to watch in three parts" : "Tower to watch");
    fill(
      root,
      this.header(disks, canResize, (size) => this.restart(size)),
      this.backing,
      this.status,
      el(
        "div",
        { class: "row spread" },
        el("div", { class: "row tight" }, this.play, this.back, this.step, restart),
        el("label", { class: "tower-choice" }, "Speed", this.speed),
      ),
      !showsParts && el("label", { class: "choice" }, this.stopAtBiggest, "Stop when the biggest disk moves"),
      showsParts ? this.parts : record,
    );
    this.restart(disks);
  }

  private get total(): number {
    return 2 ** this.disks - 1;
  }

  /** The number of the biggest disk's only move. */
  private get middle(): number {
    return 2 ** (this.disks - 1);
  }

  private get partEnds(): number[] {
    return [this.middle - 1, this.middle, this.total];
  }

  private get pace(): number {
    return PACES[this.speed.valueAsNumber] ?? QUICKEST_SPOKEN;
  }

  private restart(disks: number): void {
    this.stop();
    this.disks = disks;
    this.made = 0;
    this.newBoard(start(disks));
    fill(this.strip);
    if (this.showsParts) fill(this.parts, ...this.partEnds.map((end, part) => this.drawPart(part, end)));
    this.say(watching.invitation);
  }

  protected override startOrStop(): void {
    if (this.made === this.total) this.restart(this.disks);
    super.startOrStop();
  }

  protected override isTooFastToSpeak(): boolean {
    return this.pace < QUICKEST_SPOKEN;
  }

  protected tick(): number | null {
    const sentence = this.go(1, 0.85 * this.pace);
    const part = this.showsParts ? this.partEnds.indexOf(this.made) + 1 : 0;
    const isAtBiggest = this.stopAtBiggest.checked && this.made === this.middle;
    if (this.made === this.total || isAtBiggest || part > 0) this.stop();

    if (this.made === this.total) this.say(sentence, "good");
    else if (isAtBiggest) this.say(watching.atBiggest, "info");
    else if (part > 0) this.say(watching.endOfPart(part), "info");
    else this.say(sentence);
    return this.pace;
  }

  private stepBy(way: 1 | -1): void {
    this.stop();
    this.say(this.go(way, 400));
  }

  /** Goes one move forward or back, and returns the sentence that describes the new position. */
  private go(way: 1 | -1, milliseconds: number): string {
    const crossed = moveNumber(this.disks, BigInt(way > 0 ? this.made + 1 : this.made));
    if (crossed) {
      this.made += way;
      const move = way > 0 ? crossed : reversed(crossed);
      this.board.move(positionAfter(this.disks, BigInt(this.made)), move, milliseconds);
      if (way > 0) this.strip.append(el("li", { style: `${colourOf(move.disk)}; --disk: ${move.disk}` }, move.disk));
      else this.strip.lastChild?.remove();
    }
    const last = moveNumber(this.disks, BigInt(this.made));
    if (!last) return watching.invitation;
    return describeMove(this.made, last) + (this.made === this.total ? ` ${watching.finished(this.total)}` : "");
  }

  private drawPart(part: number, end: number): HTMLLIElement {
    const moves = part === 1 ? 1 : this.middle - 1;
    const board = new Board(positionAfter(this.disks, BigInt(end)));
    board.mark(null, { from: part === 2 ? "B" : "A", to: part === 0 ? "B" : "C" });
    const heading = el("strong", {}, `Part ${part + 1}: ${counted(moves, "move")}`);
    return el("li", {}, board.element, el("p", {}, heading, watching.parts[part]));
  }

  protected refresh(): void {
    const { made } = this;
    this.count.textContent = counted(made, "move");
    this.strip.style.setProperty("--disks", String(this.disks));
    setEnabled(this.back, made > 0);
    setEnabled(this.step, made < this.total);
    const current = made === 0 ? -1 : this.partEnds.findIndex((end) => made <= end);
    for (const [index, part] of [...this.parts.children].entries()) {
      part.setAttribute("aria-current", index === current ? "step" : "false");
    }
    const counter = (disk: number): HTMLElement =>
      el("li", { style: colourOf(disk) }, `Disk ${disk} `, el("strong", {}, `${timesMoved(disk, BigInt(made))}`));
    fill(this.counters, ...upTo(this.disks).map(counter));
  }
}

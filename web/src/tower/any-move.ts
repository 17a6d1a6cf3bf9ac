// A tower of up to 64 disks at any move. The position is calculated, not played through.

import { type Child, control, el, fill, row, setEnabled } from "../dom";
import { counted, grouped } from "../format";
import { Board } from "./board";
import { diskOptions, sizeChooser } from "./controls";
import { duration, nearestYears, readWhole, sliderStops } from "./numbers";
import { Panel } from "./panel";
import { fewestMoves, type Move, moveNumber, type Position, positionAfter, start, timesMoved } from "./rules";
import { describeMove } from "./words";

export interface AnyMoveOptions {
  disks: number;
  canResize: boolean;
  /** The disk that is highlighted at first, if the reader may follow one. */
  follows: number | null;
}

const MAX_DISKS = 64;
/** This many of the smallest disks are shown again, large enough to read. */
const CLOSE_UP = 6;
const SECOND = 1000;

export class AnyMove extends Panel {
  private disks = 0;
  private follows: number | null;
  private made = 0n;
  private stops: bigint[] = [];
  private readonly closeUp = new Board(start(CLOSE_UP));
  private readonly closeUpFigure = el(
    "figure",
    {},
    this.closeUp.element,
    el("figcaption", {}, `The ${CLOSE_UP} smallest disks, close up`),
  );
  private readonly facts = el("dl", { class: "tower-facts" });
  private readonly followed = el("select", { onchange: (): void => this.follow(Number(this.followed.value)) });
  private readonly typed = el("input", {
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 80,
    oninput: () => this.read(),
  });
  private readonly slider = el("input", {
    type: "range",
    "aria-label": "Slide through the game",
    oninput: (): void => this.jump(this.stops[this.slider.valueAsNumber] ?? 0n),
  });
  private readonly earlier = [
    control("First", () => this.jump(0n)),
    control("Halve", () => this.jump(this.made / 2n)),
    control("−1", () => this.jump(this.made - 1n)),
  ];
  private readonly later = [
    control("+1", () => this.jump(this.made + 1n)),
    control("Double", () => this.jump(this.made * 2n || 1n)),
    control("Last", () => this.jump(this.last)),
  ];

  constructor(root: HTMLElement, { disks, canResize, follows }: AnyMoveOptions) {
    super();
    this.follows = follows;
    root.setAttribute("aria-label", "Tower at any move");
    fill(
      root,
      row(
        el("label", { class: "tower-choice tower-move" }, "Move", this.typed),
        canResize && sizeChooser(disks, MAX_DISKS, (size) => this.resize(size)),
        follows !== null && el("label", { class: "tower-choice" }, "Follow disk", this.followed),
      ),
      this.slider,
      el("div", { class: "row tight" }, this.play, ...this.earlier, ...this.later),
      this.status,
      el("div", { class: "tower-overview" }, this.backing, el("div", {}, this.facts, this.closeUpFigure)),
    );
    this.resize(disks);
  }

  private get last(): bigint {
    return fewestMoves(this.disks);
  }

  private resize(disks: number): void {
    this.disks = disks;
    this.follows &&= Math.min(this.follows, disks);
    this.stops = sliderStops(disks);
    this.slider.max = String(this.stops.length - 1);
    this.newBoard(start(disks));
    this.closeUpFigure.hidden = disks <= 2 * CLOSE_UP;
    fill(this.followed, ...diskOptions(disks, this.follows));
    this.jump(this.made);
  }

  private follow(disk: number): void {
    this.follows = disk;
    this.show(this.made);
  }

  private read(): void {
    this.stop();
    const move = this.typed.value.trim() === "" ? 0n : readWhole(this.typed.value);
    if (move === null) this.showError("Type a whole number, such as 1000000, or a power, such as 2^40.");
    else if (move > this.last) this.showError(`The game is over by then. Its last move is ${grouped(this.last)}.`);
    else this.show(move);
  }

  private showError(reason: string): void {
    this.typed.setAttribute("aria-invalid", "true");
    this.say(reason, "warn");
  }

  private jump(move: bigint): void {
    this.stop();
    this.enter(move > this.last ? this.last : move);
  }

  /** One move a second, as in the legend. */
  protected tick(): number | null {
    this.enter(this.made < this.last ? this.made + 1n : 0n);
    return this.made < this.last ? SECOND : null;
  }

  private enter(move: bigint): void {
    this.typed.value = String(move);
    this.show(move);
  }

  private show(made: bigint): void {
    const isNext = made === this.made + 1n;
    this.made = made;
    const move = moveNumber(this.disks, made);
    const position = positionAfter(this.disks, made);
    this.draw(this.board, position, move, isNext);
    this.draw(this.closeUp, position.slice(0, CLOSE_UP), move && move.disk <= CLOSE_UP ? move : null, isNext);
    this.typed.removeAttribute("aria-invalid");
    this.slider.value = String(this.stops.filter((stop) => stop <= made).length - 1);
    this.slider.setAttribute("aria-valuetext", `Move ${grouped(made)}`);
    this.say(move ? describeMove(grouped(made), move) : "No move has been made yet.");
  }

  private draw(board: Board, position: Position, move: Move | null, isAnimated: boolean): void {
    if (isAnimated && move) board.move(position, move, 400);
    else board.show(position);
    board.mark(this.follows ?? move?.disk ?? null, move);
  }

  protected refresh(): void {
    const { made, disks, follows } = this;
    for (const button of this.earlier) setEnabled(button, made > 0n);
    for (const button of this.later) setEnabled(button, made < this.last);

    const fact = (name: string, value: Child) =>
      el("div", {}, el("dt", { class: "eyebrow" }, name), el("dd", {}, value));
    const describeDisk = (disk: number) =>
      `On peg ${positionAfter(disks, made)[disk - 1]}. It has moved ${counted(timesMoved(disk, made), "time")}.`;
    fill(
      this.facts,
      follows !== null && fact(`Disk ${follows}`, describeDisk(follows)),
      follows === null && fact("Disks that have left peg A", describeDepartures(disks, made)),
      fact("The move in binary", drawBinary(made, disks)),
      fact("Time gone by, at a move a second", duration(made)),
      nearestYears(made) > 0n && fact("To the nearest year", counted(nearestYears(made), "year")),
    );
  }
}

function describeDepartures(disks: number, made: bigint): string {
  const position = positionAfter(disks, made);
  const ever = position.filter((_, index) => timesMoved(index + 1, made) > 0n).length;
  const back = ever - position.filter((peg) => peg !== "A").length;
  if (ever === 0) return "None yet";
  return back === 0 ? String(ever) : `${ever}, and ${back} of them ${back === 1 ? "is" : "are"} back on it now`;
}

/** One digit for each disk, in eights from the right. The zeros in front are faint, and not spoken. */
function drawBinary(value: bigint, places: number): HTMLElement {
  const digits = value.toString(2);
  const padded = digits.padStart(places, "0");
  const eights = padded.split(/(?=(?:.{8})+$)/);
  let place = 0;
  const drawDigit = (digit: string) =>
    el(digit === "1" ? "b" : "span", { class: place++ < places - digits.length && "muted" }, digit);
  const groups = eights.map((eight) => el("span", {}, ...[...eight].map(drawDigit)));
  return el("span", { class: "tower-binary", role: "img", "aria-label": [...digits].join(" ") }, ...groups);
}

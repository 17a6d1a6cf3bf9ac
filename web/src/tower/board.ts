// The one drawing of a tower, in SVG. Playing, watching and pictures all show their position on it.

import { prefersReducedMotion, svg } from "../dom";
import { disksOn, type Move, PEGS, type Peg, type Position, upTo } from "./rules";
import { describePosition } from "./words";

export interface Point {
  x: number;
  y: number;
}

const WIDTH = 480;
const COLUMN = WIDTH / PEGS.length;
/** Room above the pegs for a disk on its way, or an arrow. */
const TOP_MARGIN = 46;
const BASE_HEIGHT = 32;
const THICKEST = 28;
const TALLEST_PILE = 384;
/** Thinner disks have no room for their number. */
const THINNEST_NUMBERED = 14;
const COLOURS = 8;

export class Board {
  readonly element: SVGSVGElement;
  private readonly disks: SVGGElement[];
  private readonly animations = new Map<number, Animation>();
  private readonly marks = svg("g");
  private readonly thickness: number;
  private readonly floor: number;

  constructor(private position: Position) {
    const count = position.length;
    this.thickness = Math.min(THICKEST, TALLEST_PILE / count);
    this.floor = TOP_MARGIN + Math.max(count, 2) * this.thickness + 16;
    this.disks = upTo(count).map((disk) => this.drawDisk(disk));
    this.element = svg(
      "svg",
      { class: "tower-board", viewBox: `0 0 ${WIDTH} ${this.floor + BASE_HEIGHT}`, role: "img" },
      ...this.drawFrame(),
      ...this.disks,
      this.marks,
    );
    this.show(position);
  }

  /** Shows a position at once. */
  show(position: Position): void {
    this.setPosition(position);
    for (const disk of upTo(position.length)) this.animateDisk(disk, [this.restingPlace(disk)], 0);
  }

  /** Shows the position after a move, with the disk going up, across and down. */
  move(position: Position, { disk, from }: Move, milliseconds: number): void {
    this.setPosition(position);
    const [now, end] = [this.placeNow(disk), this.restingPlace(disk)];
    const isOnItsPeg = Math.abs(now.x - middle(from)) < 1;
    const route = isOnItsPeg ? [overPeg(now.x), overPeg(end.x), end] : [{ x: end.x, y: Math.min(now.y, end.y) }, end];
    this.animateDisk(disk, route, milliseconds);
  }

  /** Raises a disk above a peg, ready to be put down. */
  lift(disk: number, peg: Peg): void {
    this.animateDisk(disk, [overPeg(middle(peg))], 130);
  }

  /** Holds a disk under the pointer, inside the drawing. */
  drag(disk: number, pointer: Point): void {
    const frame = this.element.getBoundingClientRect();
    const scale = WIDTH / frame.width;
    const half = this.widthOf(disk) / 2;
    const x = clamp((pointer.x - frame.left) * scale, half, WIDTH - half);
    const y = clamp((pointer.y - frame.top) * scale, this.thickness / 2, this.floor - this.thickness / 2);
    // In SVG the last child is in front.
    const shape = this.disks[disk - 1];
    if (shape && shape.nextSibling !== this.marks) this.marks.before(shape);
    this.animateDisk(disk, [{ x, y }], 0);
  }

  putBack(disk: number): void {
    const end = this.restingPlace(disk);
    this.animateDisk(disk, [overPeg(end.x), end], 240);
  }

  /** Points out a disk and a move, by shape and not by colour alone. Replaces earlier marks. */
  mark(disk: number | null, move: Pick<Move, "from" | "to"> | null = null): void {
    for (const [index, shape] of this.disks.entries()) shape.classList.toggle("marked", index + 1 === disk);
    this.marks.replaceChildren();
    if (move && move.from !== move.to) this.marks.append(drawArrow(move.from, move.to));
    if (disk && this.disks[disk - 1] && this.thickness < THINNEST_NUMBERED) this.marks.append(this.drawTag(disk));
  }

  /** Makes the disks hop, from the top down, once the last has landed. */
  celebrate(delay: number): void {
    if (prefersReducedMotion()) return;
    this.disks.forEach((shape, index) => {
      const height = 6 + (26 * (this.disks.length - index)) / this.disks.length;
      const hop = [0, height, 0].map((rise) => ({ transform: `translateY(${-rise}px)`, easing: "ease-in-out" }));
      shape.firstElementChild?.animate(hop, { duration: 480, delay: delay + index * 12, iterations: 2 });
    });
  }

  private setPosition(position: Position): void {
    this.position = position;
    this.element.setAttribute("aria-label", describePosition(position));
  }

  private restingPlace(disk: number): Point {
    const peg = this.position[disk - 1] ?? "A";
    const below = disksOn(this.position, peg).filter((other) => other > disk).length;
    return { x: middle(peg), y: this.floor - (below + 0.5) * this.thickness };
  }

  /** Where a disk is on screen, even in the middle of a move. */
  private placeNow(disk: number): Point {
    const shape = this.disks[disk - 1];
    const { e: x, f: y } = new DOMMatrix(shape && getComputedStyle(shape).transform);
    return { x, y };
  }

  private animateDisk(disk: number, route: Point[], milliseconds: number): void {
    const [shape, end] = [this.disks[disk - 1], route.at(-1)];
    if (!shape || !end) return;
    const frames = milliseconds > 0 && !prefersReducedMotion() ? keyframes([this.placeNow(disk), ...route]) : null;
    this.animations.get(disk)?.cancel();
    shape.style.transform = translation(end);
    if (frames) this.animations.set(disk, shape.animate(frames, { duration: milliseconds, easing: "ease-in-out" }));
  }

  private widthOf(disk: number): number {
    const count = this.position.length;
    const narrowest = count > COLOURS ? 22 : 44;
    const growth = Math.min(26, (COLUMN - 12 - narrowest) / Math.max(count - 1, 1));
    return narrowest + (disk - 1) * growth;
  }

  private drawDisk(disk: number): SVGGElement {
    const [width, height] = [this.widthOf(disk), this.thickness];
    const isNumbered = height >= THINNEST_NUMBERED;
    const body = svg(
      "g",
      {},
      svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2.4 }),
      isNumbered && svg("text", { y: height * 0.23, "font-size": height * 0.66 }, disk),
    );
    return svg(
      "g",
      { class: `tower-disk${isNumbered ? "" : " thin"}`, style: colourOf(disk), "data-disk": disk },
      body,
    );
  }

  private drawFrame(): SVGElement[] {
    const rod = { class: "tower-rod", y: TOP_MARGIN, width: 10, height: this.floor - TOP_MARGIN + 8, rx: 5 };
    return [
      ...PEGS.map((peg) => svg("rect", { ...rod, x: middle(peg) - 5 })),
      svg("rect", { class: "tower-base", y: this.floor, width: WIDTH, height: BASE_HEIGHT, rx: 9 }),
      ...PEGS.map((peg) => svg("text", { class: "tower-letter", x: middle(peg), y: this.floor + 23 }, peg)),
    ];
  }

  /** The number of a disk too thin to show one, on the side that faces the middle. */
  private drawTag(disk: number): SVGTextElement {
    const { x, y } = this.restingPlace(disk);
    const isRight = x <= WIDTH / 2;
    const edge = x + (this.widthOf(disk) / 2 + 3) * (isRight ? 1 : -1);
    const place = { x: edge, y: y + 6, "text-anchor": isRight ? "start" : "end" };
    return svg("text", { class: "tower-tag", ...place }, isRight ? `◂ disk ${disk}` : `disk ${disk} ▸`);
  }
}

/** The style that gives a disk, or anything that stands for it, its colour. */
export function colourOf(disk: number): string {
  return `--toy: var(--toy-${((disk - 1) % COLOURS) + 1})`;
}

function drawArrow(from: Peg, to: Peg): SVGPathElement {
  const [start, end, low] = [middle(from), middle(to), TOP_MARGIN - 6];
  const curve = `M${start} ${low}v-10C${start} 0 ${end} 0 ${end} ${low - 10}v10`;
  return svg("path", { class: "tower-arrow", d: `${curve}m-8 -10l8 10l8 -10` });
}

/** Frames spaced by distance, so that a disk keeps its speed round the corners. */
function keyframes(route: Point[]): Keyframe[] {
  let travelled = 0;
  const stops = route.map((point, index) => {
    const last = route[index - 1] ?? point;
    travelled += Math.hypot(point.x - last.x, point.y - last.y);
    return { point, distance: travelled };
  });
  return stops.map(({ point, distance }) => ({
    transform: translation(point),
    offset: travelled ? distance / travelled : null,
  }));
}

const middle = (peg: Peg): number => (PEGS.indexOf(peg) + 0.5) * COLUMN;
const overPeg = (x: number): Point => ({ x, y: TOP_MARGIN / 2 });
const translation = ({ x, y }: Point): string => `translate(${x}px, ${y}px)`;
const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

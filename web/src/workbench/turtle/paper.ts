// Paints what turtles drew, up to any moment.

import type { Mark } from "../../api-types";
import { el } from "../../dom";

const WIDTH = 960;
const HEIGHT = 720;
/** The paper shows at least this many turtle steps across, and more if the drawing needs them. */
const LEAST_ACROSS = 400;
const MARGIN = 40;
/** A head, four legs and a tail, facing east. */
const TURTLE =
  "M7 -3 Q15 -4 15 0 Q15 4 7 3 L6 5 L9 9 L6 11 L3 7 L-3 7 L-7 11 L-9 8 L-6 5 L-8 1 L-12 0 " +
  "L-8 -1 L-6 -5 L-9 -8 L-7 -11 L-3 -7 L3 -7 L6 -11 L9 -9 L6 -5 Z";

type Point = [number, number];

interface Pose {
  at: Point;
  heading: number;
  colour: string;
}

export class Paper {
  readonly canvas: HTMLCanvasElement = el("canvas", {
    width: WIDTH,
    height: HEIGHT,
    role: "img",
    "aria-label": "Your turtle's drawing",
  });
  private readonly middle: Point;
  private readonly scale: number;

  constructor(private readonly marks: Mark[]) {
    let [left, right, bottom, top] = [0, 0, 0, 0];
    for (const [x, y] of marks.flatMap(reach)) {
      left = Math.min(left, x);
      right = Math.max(right, x);
      bottom = Math.min(bottom, y);
      top = Math.max(top, y);
    }
    this.middle = [(left + right) / 2, (bottom + top) / 2];
    const fitting = Math.min((WIDTH - 2 * MARGIN) / (right - left), (HEIGHT - 2 * MARGIN) / (top - bottom));
    this.scale = Math.min(WIDTH / LEAST_ACROSS, fitting);
  }

  /** Shows the first `count` marks. A fractional part draws that share of the next mark, if it is a line. */
  show(count: number): void {
    const context = this.canvas.getContext("2d");
    if (!context) return;
    const made = this.marks.slice(0, Math.floor(count));
    const next = this.marks[made.length];
    if (next?.kind === "line" && count > made.length) made.push(partOf(next, count - made.length));
    const { shapes, poses, background } = scene(made);

    context.resetTransform();
    context.fillStyle = background;
    context.fillRect(0, 0, WIDTH, HEIGHT);
    // The canvas's y points down, so each y is negated as it is painted.
    context.setTransform(this.scale, 0, 0, this.scale, WIDTH / 2, HEIGHT / 2);
    context.translate(-this.middle[0], this.middle[1]);
    context.lineCap = "round";
    context.lineJoin = "round";
    for (const shape of shapes) paint(context, shape, 2 / this.scale);
    for (const pose of poses) paintTurtle(context, pose, 2 / this.scale);
  }
}

export const pointsOf = (mark: Mark): Point[] => mark.points as Point[];

/** The corners of the area that a mark covers. */
function reach(mark: Mark): Point[] {
  const radius = mark.size / 2;
  const [across, up] = mark.kind === "text" ? [0.8 * mark.size * mark.text.length, 2 * mark.size] : [radius, radius];
  return pointsOf(mark).flatMap(([x, y]): Point[] => [
    [x - radius, y - radius],
    [x + across, y + up],
  ]);
}

/** The start of a line, with the turtle facing along it if it curves. */
function partOf(line: Mark, share: number): Mark {
  const points = pointsOf(line);
  const along = share * (points.length - 1);
  const done = points.slice(0, Math.floor(along) + 1);
  const [[x0, y0], [x1, y1]] = [points[done.length - 1] ?? [0, 0], points[done.length] ?? [0, 0]];
  const curves = points.length > 2 && typeof line.heading === "number";
  const heading = curves ? (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI : (line.heading ?? null);
  return { ...line, heading, points: [...done, [x0 + (x1 - x0) * (along % 1), y0 + (y1 - y0) * (along % 1)]] };
}

function scene(marks: Mark[]): { shapes: Mark[]; poses: Pose[]; background: string } {
  const clearedBelow = new Map<number, number>();
  const poses = new Map<number, Pose>();
  const erasedAt = new Map<number, number>();
  let background = "white";
  for (const [index, mark] of marks.entries()) {
    const at = pointsOf(mark)[mark.points.length - 1];
    if (mark.kind === "background") background = colourOf(mark);
    if (mark.kind === "clear") clearedBelow.set(mark.turtle, mark.layer);
    if (mark.kind === "erase") erasedAt.set(mark.layer, index);
    if (mark.kind !== "move" && mark.kind !== "line") continue;
    if (at && typeof mark.heading === "number")
      poses.set(mark.turtle, { at, heading: mark.heading, colour: colourOf(mark) });
    else poses.delete(mark.turtle);
  }
  const shapes = marks.filter(
    ({ turtle, layer }, index) => layer > (clearedBelow.get(turtle) ?? -1) && index > (erasedAt.get(layer) ?? -1),
  );
  return { shapes: shapes.sort((a, b) => a.layer - b.layer), poses: [...poses.values()], background };
}

const colourOf = ({ color }: Mark): string => `rgb(${color.join(",")})`;

/** `pixel` is the size of one pixel of the page, in turtle steps. */
function paint(context: CanvasRenderingContext2D, mark: Mark, pixel: number): void {
  const [x, y] = pointsOf(mark)[0] ?? [0, 0];
  context.fillStyle = colourOf(mark);
  context.strokeStyle = context.fillStyle;
  context.lineWidth = Math.max(mark.size, pixel);
  context.beginPath();
  for (const [across, up] of pointsOf(mark)) context.lineTo(across, -up);
  if (mark.kind === "line") context.stroke();
  if (mark.kind === "dot") context.arc(x, -y, mark.size / 2, 0, 2 * Math.PI);
  if (mark.kind === "dot" || mark.kind === "fill") context.fill("evenodd");
  if (mark.kind === "text") {
    // eslint-disable-next-line baseline/use-baseline -- Every browser with a canvas can set a size and a family.
    context.font = `${mark.size}pt monospace`;
    context.fillText(mark.text, x, -y);
  }
}

function paintTurtle(context: CanvasRenderingContext2D, { at, heading, colour }: Pose, pixel: number): void {
  context.save();
  context.translate(at[0], -at[1]);
  context.rotate((-heading * Math.PI) / 180);
  context.scale(pixel, pixel);
  const turtle = new Path2D(TURTLE);
  context.fillStyle = colour;
  context.strokeStyle = "white";
  context.lineWidth = 2;
  context.stroke(turtle);
  context.fill(turtle);
  context.restore();
}

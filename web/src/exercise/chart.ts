// Draws a work curve on a logarithmic scale, where doubling work is a straight line.

import type { Curve } from "../api-types";
import { svg } from "../dom";

type Point = [size: number, fuel: number];

const HEIGHT = 280;
const MARGIN = { left: 108, right: 16, top: 14, bottom: 44 };
/** Room above the last measurement, in powers of ten, for the projection of a doubling curve. */
const HEADROOM = 2;

const inWords = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });

/** Drawing to the available width, in pixels, keeps the labels readable on a phone. */
export function chart({ unit, points, growth }: Curve, availableWidth: number): SVGElement {
  const width = Math.max(280, availableWidth);
  const yours = points.flatMap(({ size, fuel }): Point[] => (typeof fuel === "number" ? [[size, fuel]] : []));
  const model = points.map(({ size, good }): Point => [size, good]);
  const powers = [...yours, ...model].map(([, fuel]) => power(fuel));
  const lowest = Math.floor(Math.min(...powers));
  const highest = Math.max(lowest + 1, Math.ceil(Math.max(...powers))) + (growth === "doubling" ? HEADROOM : 0);
  const first = points[0]?.size ?? 0;
  const last = Math.max(first + 1, points.at(-1)?.size ?? 0);

  const right = width - MARGIN.right;
  const bottom = HEIGHT - MARGIN.bottom;
  const x = (size: number): number => MARGIN.left + ((size - first) / (last - first)) * (right - MARGIN.left);
  const y = (exponent: number): number => bottom - ((exponent - lowest) / (highest - lowest)) * (bottom - MARGIN.top);
  const line = (kind: string, along: Point[]): SVGElement =>
    svg("polyline", { class: kind, points: along.map(([size, fuel]) => `${x(size)},${y(power(fuel))}`).join(" ") });

  const gridLines = Array.from({ length: highest - lowest + 1 }, (_, index) => lowest + index).flatMap((exponent) => [
    svg("line", { x1: MARGIN.left, x2: right, y1: y(exponent), y2: y(exponent) }),
    svg("text", { x: MARGIN.left - 8, y: y(exponent) + 4, "text-anchor": "end" }, inWords.format(10 ** exponent)),
  ]);
  const sizes = new Set([0, 0.25, 0.5, 0.75, 1].map((part) => Math.floor(first + part * (last - first))));
  const below = (at: number, drop: number, text: string | number): SVGElement =>
    svg("text", { x: at, y: bottom + drop, "text-anchor": "middle" }, text);
  const end = yours.at(-1);

  return svg(
    "svg",
    { class: "work-chart", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": describe(unit, yours, model) },
    ...gridLines,
    ...[...sizes].map((size) => below(x(size), 18, size)),
    below((MARGIN.left + right) / 2, 38, unit),
    line("model", model),
    growth === "doubling" && line("projected", projection(yours, highest, last)),
    line("yours", yours),
    end && svg("circle", { cx: x(end[0]), cy: y(power(end[1])), r: 5 }),
  );
}

function power(fuel: number): number {
  return Math.log10(Math.max(1, fuel));
}

/** Extends the last segment in a straight line, to the top or the side of the chart. */
function projection(measured: Point[], highest: number, lastSize: number): Point[] {
  const [before, end] = measured.slice(-2);
  if (!before || !end || end[1] <= before[1]) return [];
  const slope = (power(end[1]) - power(before[1])) / (end[0] - before[0]);
  const size = Math.min(lastSize, end[0] + (highest - power(end[1])) / slope);
  return [end, [size, end[1] * 10 ** (slope * (size - end[0]))]];
}

function describe(unit: string, yours: Point[], model: Point[]): string {
  const reach = (who: string, end: Point | undefined): string =>
    end ? `${who} takes ${inWords.format(end[1])} steps at ${end[0]} ${unit}.` : `${who} could not be measured.`;
  return `Work against ${unit}. ${reach("Your program", yours.at(-1))} ${reach("A good solution", model.at(-1))}`;
}

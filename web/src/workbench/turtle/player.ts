// Plays a turtle's drawing from start to finish.

import type { Mark } from "../../api-types";
import { el, prefersReducedMotion, row, scrubber, smallButton } from "../../dom";
import { Paper, pointsOf } from "./paper";

const MS_PER_TURTLE_STEP = 3;
const MS_PER_MARK = 80;
/** A long drawing speeds up, to fit in this time. */
const LONGEST_MS = 6000;

/** The drawing starts playing at once, from mark number `first`. */
export function turtlePlayer(marks: Mark[], first: number): HTMLElement {
  const paper = new Paper(marks);
  const starts = startingTimes(marks);
  const whole = starts[marks.length] ?? 0;
  const slider = scrubber("How far the turtle has got", whole);
  const toggle = smallButton("", () => (frame === null ? play(0) : pause(whole)));
  let frame: number | null = null;

  function show(time: number): void {
    slider.value = String(time);
    const next = starts.findIndex((start) => start > time);
    const [from = 0, to = 1] = [starts[next - 1], starts[next]];
    paper.show(next < 0 ? marks.length : next - 1 + (time - from) / (to - from));
  }

  function play(from: number): void {
    const began = performance.now();
    const advance = (): void => {
      const time = from + (performance.now() - began) * Math.max(1, whole / LONGEST_MS);
      if (time >= whole || !paper.canvas.isConnected) pause(whole);
      else {
        show(time);
        frame = requestAnimationFrame(advance);
      }
    };
    toggle.textContent = "Skip";
    show(from);
    frame = requestAnimationFrame(advance);
  }

  function pause(time: number): void {
    if (frame !== null) cancelAnimationFrame(frame);
    frame = null;
    toggle.textContent = "Replay";
    show(time);
  }

  slider.addEventListener("input", () => pause(slider.valueAsNumber));
  if (prefersReducedMotion()) pause(whole);
  else play(starts[first] ?? whole);
  return el("div", { class: "turtles" }, paper.canvas, row(toggle, slider));
}

/** When each mark starts, and then when the last ends, in whole milliseconds. */
function startingTimes(marks: Mark[]): number[] {
  let time = 0;
  const ends = marks.map((mark) => {
    time += MS_PER_MARK + (mark.kind === "line" ? Math.round(MS_PER_TURTLE_STEP * lengthOf(mark)) : 0);
    return time;
  });
  return [0, ...ends];
}

function lengthOf(line: Mark): number {
  const points = pointsOf(line);
  return points.reduce((sum, [x, y], index) => {
    const [lastX, lastY] = points[index - 1] ?? [x, y];
    return sum + Math.hypot(x - lastX, y - lastY);
  }, 0);
}

// Plays the pictures that a program drew with `pixels.show_frames`.

import type { Output } from "../api-types";
import { el, row, scrubber, smallButton } from "../dom";

const SLOWEST_FRAME_MS = 400;
const FASTEST_FRAME_MS = 40;
/** Long animations speed up, to fit in about this time. */
const ANIMATION_MS = 15_000;
const LARGEST_SQUARE_PX = 18;
const TALLEST_PX = 320;

export function framePlayer({ frames, colors }: Extract<Output, { kind: "frames" }>): HTMLElement {
  const pictures = frames.map((frame) => frame.map((row) => [...row]));
  const width = pictures.reduce((widest, rows) => Math.max(widest, rows[0]?.length ?? 0), 1);
  const height = pictures.reduce((tallest, rows) => Math.max(tallest, rows.length), 1);
  const canvas = el("canvas", { width, height, role: "img" });
  canvas.style.width = `${width * Math.max(1, Math.min(LARGEST_SQUARE_PX, Math.floor(TALLEST_PX / height)))}px`;

  const last = Math.max(0, frames.length - 1);
  const slider = scrubber("Frame", last);
  const counter = el("span", { class: "counter" });
  const play = smallButton("Play", () => (timer === null ? start() : stop()));
  let timer: number | null = null;

  function show(index: number): void {
    slider.value = String(index);
    counter.textContent = `${index + 1} of ${frames.length}`;
    slider.setAttribute("aria-valuetext", counter.textContent);
    canvas.setAttribute("aria-label", `Your program's picture, frame ${counter.textContent}`);
    paint(canvas, pictures[index] ?? [], colors);
  }

  function start(): void {
    if (slider.valueAsNumber === last) show(0);
    play.textContent = "Pause";
    const frameMs = Math.min(SLOWEST_FRAME_MS, Math.max(FASTEST_FRAME_MS, ANIMATION_MS / frames.length));
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber >= last || !canvas.isConnected) stop();
    }, frameMs);
  }

  function stop(): void {
    if (timer !== null) clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  slider.addEventListener("input", () => {
    stop();
    show(slider.valueAsNumber);
  });
  show(0);
  return el("div", { class: "frames" }, canvas, last > 0 && row(play, slider, counter));
}

function paint(canvas: HTMLCanvasElement, rows: string[][], colors: Record<string, string>): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  context.clearRect(0, 0, canvas.width, canvas.height);
  rows.forEach((row, y) => {
    row.forEach((character, x) => {
      const colour = colors[character];
      if (!colour) return;
      // A canvas ignores a name that it does not know, and would go on in the previous square's colour.
      context.fillStyle = "gray";
      context.fillStyle = colour;
      context.fillRect(x, y, 1, 1);
    });
  });
}

// A short burst of disks and stars when an exercise is solved.

import { el, prefersReducedMotion } from "../dom";

const PIECES = 44;
const COLOURS = 7;

export function celebrate(from: Element): void {
  if (prefersReducedMotion()) return;
  const { left, top, width } = from.getBoundingClientRect();
  const layer = el("div", { class: "confetti", "aria-hidden": "true" });
  document.body.append(layer);
  const animations = Array.from({ length: PIECES }, (_, index) => {
    const isStar = index % 4 === 0;
    const style = `left: ${left + width / 2}px; top: ${top + 40}px; color: var(--toy-${(index % COLOURS) + 1})`;
    const piece = el("span", { class: isStar ? null : "flying-disk", style }, isStar && "★");
    layer.append(piece);
    const reach = (Math.random() - 0.5) * width * 1.3;
    const rise = 120 + Math.random() * 240;
    const spin = (Math.random() - 0.5) * 900;
    const frames = [
      { transform: "none", opacity: 1, easing: "ease-out" },
      { transform: `translate(${reach * 0.6}px, ${-rise}px) rotate(${spin / 2}deg)`, offset: 0.4, easing: "ease-in" },
      { opacity: 1, offset: 0.8 },
      { transform: `translate(${reach}px, 160px) rotate(${spin}deg)`, opacity: 0 },
    ];
    return piece.animate(frames, { duration: 1300 + Math.random() * 700, fill: "forwards" }).finished;
  });
  void Promise.allSettled(animations).then(() => layer.remove());
}

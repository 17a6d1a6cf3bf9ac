// Keeps a link's target in view while the editors above it load and change the page's height.

import { find } from "../dom";

export function holdAnchor(): void {
  const target = document.getElementById(location.hash.slice(1));
  // After Back or a reload, the browser returns to where the reader had scrolled.
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!target || navigation?.type !== "navigate") return;

  const growth = new ResizeObserver(() => target.scrollIntoView());
  growth.observe(find("main"));
  for (const kind of ["wheel", "pointerdown", "keydown", "focusin"]) {
    addEventListener(kind, (event) => event.target !== target && growth.disconnect(), { capture: true, passive: true });
  }
}

// Dragging a line of a Parsons puzzle. A finger drags by the grip, so that the page can still be scrolled.

/** Where a line would land among the other lines of the program. */
export interface Drop {
  index: number;
  indent: number;
}

/** A press that moves less than this is a click. */
const SLACK_PX = 6;
/** How far outside the program a line still lands in it. */
const REACH_PX = 24;
/** The width of the line numbers, in steps of indentation. */
const MARGIN_STEPS = 1.15;

/** `onDrop` gets null if the line is let go away from the program. */
export function makeDraggable(
  line: HTMLElement,
  grip: HTMLElement,
  program: HTMLElement,
  onDrop: (drop: Drop | null) => void,
): void {
  line.addEventListener("pointerdown", (start) => {
    if (start.button !== 0 || (start.pointerType === "touch" && start.target !== grip)) return;
    const ended = new AbortController();
    const { signal } = ended;
    let drop: Drop | null | undefined;

    const move = ({ pageX, pageY, clientY }: PointerEvent): void => {
      const [x, y] = [pageX - start.pageX, pageY - start.pageY];
      if (drop === undefined && Math.hypot(x, y) < SLACK_PX) return;
      line.classList.add("is-dragged");
      line.style.translate = `${x}px ${y}px`;
      drop = landing(line, program, clientY);
      showLanding(line, program, drop);
    };
    const end = (event: Event): void => {
      ended.abort();
      line.classList.remove("is-dragged");
      line.style.translate = "";
      showLanding(line, program, null);
      if (drop === undefined || event.type !== "pointerup") return;
      ignoreClickOfDrag();
      onDrop(drop);
    };
    addEventListener("pointermove", move, { signal });
    for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, end, { signal });
  });
}

/** A drag may end in a click, which would use the line again. A click that follows a new press is meant. */
function ignoreClickOfDrag(): void {
  const over = new AbortController();
  const options = { capture: true, signal: over.signal };
  addEventListener("click", (click) => click.stopPropagation(), options);
  for (const kind of ["click", "pointerdown", "keydown"]) addEventListener(kind, () => over.abort(), options);
}

const others = (line: HTMLElement, program: HTMLElement): Element[] =>
  [...program.children].filter((it) => !it.contains(line));

function landing(line: HTMLElement, program: HTMLElement, y: number): Drop | null {
  const { top, bottom, left } = program.getBoundingClientRect();
  if (y < top - REACH_PX || y > bottom + REACH_PX) return null;
  const isAbove = (item: Element): boolean => item.getBoundingClientRect().top + item.clientHeight / 2 < y;
  const step = Number.parseFloat(getComputedStyle(program).getPropertyValue("--step"));
  const indent = Math.max(Math.round((line.getBoundingClientRect().left - left) / step - MARGIN_STEPS), 0);
  return { index: others(line, program).filter(isAbove).length, indent };
}

function showLanding(line: HTMLElement, program: HTMLElement, drop: Drop | null): void {
  program.classList.toggle("has-landing", drop !== null);
  if (!drop) return;
  const above = others(line, program)[drop.index - 1];
  const top = above ? above.getBoundingClientRect().bottom - program.getBoundingClientRect().top : 0;
  program.style.setProperty("--landing-top", `${top}px`);
  program.style.setProperty("--landing-indent", String(drop.indent));
}

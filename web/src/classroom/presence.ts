// A student's raised hand, and the heartbeat that tells their teacher where they are.

import { leaveForExam } from "../account/tabs";
import { api } from "../api";
import type { Heartbeat, HeartbeatAnswer } from "../api-types";
import { find } from "../dom";
import { Timer } from "../timer";
import { refresh } from "./refresh";

const HEARTBEAT_MS = 30_000;
/** The interval while the hand is up, so that the student soon sees when the teacher lowers it. */
const QUICK_HEARTBEAT_MS = 3000;
const DEBOUNCE_MS = 1000;

export function reportPresence(): void {
  const hand = find("#hand");
  let isActive = true;
  let isRaised = false;
  let reported: string | null = null;
  let latest = 0;
  const nextBeat = new Timer(() => heartbeat());

  const show = (raised: boolean, label = raised ? hand.dataset.up : hand.dataset.down) => {
    isRaised = raised;
    hand.setAttribute("aria-pressed", String(raised));
    find("span", hand).textContent = label ?? "";
  };

  const heartbeat = async (raise?: boolean): Promise<void> => {
    const mine = ++latest;
    nextBeat.cancel();
    // An idle tab sends no place, so that a forgotten second tab does not overwrite the active one's.
    reported = isActive ? place() : reported;
    const body: Heartbeat = { place: isActive ? reported : null, active: isActive, hand_raised: raise };
    isActive = false;
    try {
      const answer = await api<HeartbeatAnswer>("PUT", "/presence", body);
      if (mine === latest) show(answer.hand_raised);
      if (answer.is_sitting) leaveForExam();
      void showRemarks(answer.remarks);
    } catch {
      if (raise !== undefined) show(!raise, "Not sent. Try again");
    }
    if (mine === latest) nextBeat.start(isRaised ? QUICK_HEARTBEAT_MS : HEARTBEAT_MS);
  };

  hand.addEventListener("click", () => {
    show(!isRaised);
    void heartbeat(isRaised);
  });
  const debounce = new Timer(() => place() !== reported && heartbeat());
  const noteActivity = () => {
    isActive = true;
    debounce.start(DEBOUNCE_MS);
  };
  for (const kind of ["pointerdown", "keydown", "scroll"]) {
    addEventListener(kind, noteActivity, { capture: true, passive: true });
  }
  void heartbeat();
}

/** Brings a new comment, mark or due date onto an exercise's page, without touching the editor. */
async function showRemarks(edition: string): Promise<void> {
  const panel = document.querySelector<HTMLElement>("#remarks");
  // Getting the page marks its comments as read, so a hidden tab waits.
  if (!panel || document.hidden || panel.dataset.edition === edition) return;
  // If it fails, the next heartbeat tries again.
  await refresh("#remarks").catch(() => {});
}

/** The page's `data-place`, and in a lesson the last heading that has been scrolled to. */
function place(): string | null {
  const page = document.querySelector<HTMLElement>("[data-place]")?.dataset.place;
  if (!page?.startsWith("lessons/")) return page ?? null;
  const headings = [...document.querySelectorAll("main h2[id]")];
  const reached = headings.filter((heading) => heading.getBoundingClientRect().top < innerHeight / 2).at(-1);
  return reached ? `${page}#${reached.id}` : page;
}

// Keeps a page in step with its class, through dropped connections and sleeping laptops.

import { pause } from "../api";
import { el, notice } from "../dom";
import { Timer } from "../timer";
import { refresh } from "./refresh";

/** The server sends an event at least every 15 seconds, so a longer silence means a dead connection. */
const SILENCE_MS = 35_000;
const RETRY_MS = 1500;
/** The least time between two refreshes, however busy the class is. */
const PAUSE_MS = 250;
/** A slow refresh means a large class or a busy server, so the next waits longer. */
const PAUSE_FOR_EACH_MS = 5;
const LONGEST_PAUSE_MS = 1500;

export function keepLive(): void {
  const part = document.querySelector<HTMLElement>("[data-live]");
  if (part) new LiveView(part);
}

class LiveView {
  private readonly status = el("div", { class: "connection", role: "status", "data-local": true });
  private readonly warning = notice("warn", "Reconnecting. What you see may be out of date.");
  private events: EventSource | undefined;
  private readonly reconnect = new Timer(() => this.connect());
  private isStale = false;
  private isRefreshing = false;

  constructor(private readonly part: HTMLElement) {
    part.before(this.status);
    document.addEventListener("visibilitychange", () => this.connect());
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.status.append(this.warning));
    this.connect();
  }

  private connect(): void {
    this.reconnect.cancel();
    this.events?.close();
    // A browser allows only six connections to a site, so a hidden tab closes its stream.
    if (document.hidden) return;
    this.events = new EventSource(`/api/v1/classes/${this.part.dataset.live}/events`);
    this.events.addEventListener("changed", () => {
      this.reconnect.start(SILENCE_MS);
      void this.update();
    });
    // A browser gives up for good after an HTTP error, so retrying is not left to it.
    this.events.addEventListener("error", () => {
      this.events?.close();
      this.reconnect.start(RETRY_MS);
      void this.update();
    });
    this.reconnect.start(SILENCE_MS);
  }

  /** Runs one refresh at a time, and repeats it if another change arrived meanwhile. */
  private async update(): Promise<void> {
    this.isStale = true;
    if (this.isRefreshing) return;
    this.isRefreshing = true;
    while (this.isStale && !document.hidden) {
      this.isStale = false;
      try {
        const start = performance.now();
        await refresh("[data-live]");
        if (this.events?.readyState === EventSource.OPEN) this.warning.remove();
        await pause(Math.min(PAUSE_MS + PAUSE_FOR_EACH_MS * (performance.now() - start), LONGEST_PAUSE_MS));
      } catch {
        if (!this.warning.isConnected) this.status.append(this.warning);
        this.isStale = true;
        await pause(RETRY_MS);
      }
    }
    this.isRefreshing = false;
  }
}

export async function followRegrade(): Promise<void> {
  while (document.querySelector("#regrading")) {
    await pause(2 * PAUSE_MS);
    await refresh("[data-regrade]").catch(() => pause(RETRY_MS));
  }
}

/** Lets the stylesheet make room for an opened example. The CSS class is on `body`, where no refresh removes it. */
export function markOpenExample(): void {
  const part = document.querySelector(".projector");
  if (!part) return;
  const mark = () =>
    document.body.classList.toggle("shows-example", part.querySelector(".shared-mistake[open]") !== null);
  new MutationObserver(mark).observe(part, { subtree: true, childList: true, attributeFilter: ["open"] });
}

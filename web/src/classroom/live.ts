// Keeps a page in step with its class, through dropped connections and sleeping laptops.

import { pause } from "../api";
import { el } from "../dom";
import { refresh } from "./refresh";

/** The server speaks every 15 seconds, so a longer silence is a dead line. */
const SILENCE_MS = 35_000;
const RETRY_MS = 1500;
/** The least time between two refreshes, however busy the class is. */
const PAUSE_MS = 250;

export function keepLive(): void {
  const part = document.querySelector<HTMLElement>("[data-live]");
  if (!part) return;
  const status = el("div", { class: "connection", role: "status" });
  part.before(status);
  const warning = el("p", { class: "notice warn" }, "Reconnecting. What you see may be out of date.");

  let isStale = false;
  let isRefreshing = false;
  const update = async () => {
    isStale = true;
    if (isRefreshing) return;
    isRefreshing = true;
    while (isStale && !document.hidden) {
      isStale = false;
      try {
        await refresh(part, "[data-live]");
        if (source?.readyState === EventSource.OPEN) warning.remove();
        await pause(PAUSE_MS);
      } catch {
        if (!warning.isConnected) status.append(warning);
        isStale = true;
        await pause(RETRY_MS);
      }
    }
    isRefreshing = false;
  };

  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const reconnectIn = (ms: number) => {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  };
  const connect = () => {
    clearTimeout(timer);
    source?.close();
    // A browser allows a site six connections, so a hidden tab gives its own back.
    if (document.hidden) return;
    source = new EventSource(`/api/v1/classes/${part.dataset.live}/events`);
    source.addEventListener("changed", () => {
      reconnectIn(SILENCE_MS);
      void update();
    });
    // A browser gives up for good after a refusal, so retrying is not left to it.
    source.addEventListener("error", () => {
      source?.close();
      reconnectIn(RETRY_MS);
      void update();
    });
    reconnectIn(SILENCE_MS);
  };
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => status.append(warning));
  connect();
}

export async function followRegrade(): Promise<void> {
  const part = document.querySelector("[data-regrade]");
  while (part?.querySelector("#regrading")) {
    await pause(2 * PAUSE_MS);
    await refresh(part, "[data-regrade]").catch(() => pause(RETRY_MS));
  }
}

/** Lets the stylesheet make room for an opened example. The class is outside the part that is refreshed. */
export function markOpenExample(): void {
  const part = document.querySelector(".projector");
  if (!part) return;
  const mark = () =>
    document.body.classList.toggle("shows-example", part.querySelector(".shared-mistake[open]") !== null);
  new MutationObserver(mark).observe(part, { subtree: true, childList: true, attributeFilter: ["open"] });
}

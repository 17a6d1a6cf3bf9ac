// The work curve: how the program's work grows, beside a good solution's. It is measured only when asked for.

import { api } from "../api";
import type { Curve } from "../api-types";
import { button, el, fill, row, scrolling, table } from "../dom";
import { withCode } from "../workbench/explanation";
import { errorNotice, retryWhenBusy } from "../workbench/request-errors";
import { chart } from "./chart";

export function curveView(slug: string, source: string, isUrgent: boolean): HTMLElement {
  const result = el("div", { class: "stack tight", "aria-live": "polite", tabindex: -1 });
  const ask = button("Show the work curve", measure, { class: isUrgent ? "button primary" : "button" });
  const offer = row(
    ask,
    el("span", { class: "muted grow" }, "How much harder does your program work as the puzzle grows?"),
  );

  async function measure(): Promise<void> {
    offer.hidden = true;
    fill(result, el("p", { class: "muted" }, "Measuring your program…"));
    result.focus({ preventScroll: true });
    try {
      const curve = await retryWhenBusy(() => api<Curve>("POST", `/exercises/${slug}/curve`, { source }), result);
      fill(
        result,
        el("h3", {}, "The work curve"),
        el("p", {}, ...withCode(curve.message)),
        el("div", { "aria-live": "off" }, graph(curve, result.clientWidth), numbers(curve)),
      );
      result.scrollIntoView({ block: "nearest" });
    } catch (error) {
      offer.hidden = false;
      fill(result, errorNotice(error));
    }
  }

  return el("section", { class: "curve stack tight" }, offer, result);
}

function graph(curve: Curve, width: number): HTMLElement {
  const key = (kind: string, text: string): HTMLElement => el("span", { class: `key ${kind}` }, text);
  return el(
    "figure",
    {},
    el(
      "div",
      { class: "row small" },
      key("yours", "Your program"),
      key("model", "A good solution"),
      curve.growth === "doubling" && key("projected", "If yours kept going"),
    ),
    chart(curve, width),
    el("figcaption", {}, "Work is counted in the computer's tiny steps. Each line across is 10 times the one below."),
  );
}

function numbers({ unit, points }: Curve): HTMLElement {
  const cell = (text: string): HTMLElement => el("td", { class: "number" }, text);
  const heading = (text: string): HTMLElement => el("th", { scope: "col", class: "number" }, text);
  const rows = points.map(({ size, fuel, good }) =>
    el("tr", {}, cell(String(size)), cell(fuel?.toLocaleString("en") ?? "stopped"), cell(good.toLocaleString("en"))),
  );
  const head = [unit, "Your program", "A good solution"].map(heading);
  return el("details", {}, el("summary", {}, "The numbers"), scrolling("Work at each size", table(head, rows)));
}

// The library's uploads, copies and downloads, each with its report.

import { ApiError, api } from "../api";
import type { ContentImport, ImportedItem, ImportOutcome } from "../api-types";
import { refresh } from "../classroom/refresh";
import { badge, type Child, download, el, fill, find, notice, row, smallButton } from "../dom";
import { withCode } from "../workbench/explanation";

const OUTCOMES: Record<ImportOutcome, [label: string, tone: string]> = {
  left_out: ["Left out", "bad"],
  unpublished: ["Not published", "warn"],
  published: ["Published", "good"],
  unchanged: ["Unchanged", ""],
};

let isBusy = false;

export function watchImports(): void {
  document.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.dataset.import) return;
    const [file, limit] = [target.files?.[0], Number(target.dataset.limit)];
    if (file && file.size > limit) show(notice("bad", `“${file.name}” is over ${limit >> 20} MiB.`));
    else if (file) await work(() => bringIn(target.dataset.import ?? "", file));
    // Choosing the same file again, after correcting it, has to count as a change.
    target.value = "";
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const { import: copy, download: zip } = target.dataset;
    if (copy) void work(() => bringIn(copy));
    if (zip) void work(() => save(zip));
  });
}

export async function work(task: () => Promise<void>): Promise<void> {
  if (isBusy) return;
  isBusy = true;
  try {
    await task();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    show(notice("bad", error.message));
  } finally {
    isBusy = false;
  }
}

export async function bringIn(path: string, body?: File | object): Promise<void> {
  show(notice("", "Checking each exercise. This can take half a minute."));
  const done = await api<ContentImport>("POST", path, body).catch((error: ApiError) => {
    if (!("newer" in error.problem)) throw error;
    askToReplace(error.problem.newer as string[], () => work(() => bringIn(`${path}?replace=true`, body)));
  });
  if (!done) return;
  const { unit, items } = done;
  await refresh().catch(() => {});
  const sorted = Object.keys(OUTCOMES).map((outcome) => items.filter((item) => item.outcome === outcome));
  const counts = sorted.flatMap(([first], at) =>
    first ? `${OUTCOMES[first.outcome][0]}: ${sorted[at]?.length}.` : [],
  );
  const heading = el("h2", {}, counts.join(" ") || "The unit is empty.");
  const link = unit && el("a", { class: "button primary", href: `/library/units/${unit}` }, "Open the unit");
  const list = el("ul", { class: "plain people" }, ...sorted.flat().map(itemView));
  show(el("section", { class: "card stack tight" }, el("div", { class: "row spread" }, heading, link), list));
}

function askToReplace(newer: string[], replace: () => unknown): void {
  show(
    el(
      "div",
      { class: "notice warn stack tight", role: "alert" },
      el("p", {}, el("strong", {}, "This zip would replace newer work. Nothing has changed yet.")),
      el("ul", {}, ...newer.map((title) => el("li", {}, el("bdi", {}, title)))),
      el("p", {}, "If you go on, the newer text of each exercise or lesson stays under its Revisions."),
      row(
        smallButton("Cancel the upload", () => show()),
        smallButton("Replace it", replace),
      ),
    ),
  );
}

function itemView({ name, item, outcome, reasons }: ImportedItem): HTMLElement {
  const [label, tone] = OUTCOMES[outcome];
  const href = item && `/${item.includes("/") ? "" : "exercises/"}${item}/edit`;
  // The link opens a new tab, because leaving this page would lose the report.
  const link = href ? { href, target: "_blank" } : {};
  return el(
    "li",
    {},
    row(el(href ? "a" : "span", { class: "grow", ...link }, el("bdi", {}, name)), badge(tone, label)),
    ...reasons.map((reason) => el("p", { class: "muted small written" }, ...withCode(reason))),
  );
}

/** Downloads a zip. A plain link would show an error response as a page of JSON. */
async function save(path: string): Promise<void> {
  const zip = await api<Blob>("GET", path, undefined, { isFile: true });
  download(zip, `${path.split("/")[2]}.zip`);
  show();
}

function show(...content: Child[]): void {
  fill(find("#imported"), ...content);
  find("#imported").firstElementChild?.scrollIntoView({ block: "nearest" });
}

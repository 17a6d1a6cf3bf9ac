// The scratch pad: one editor with a draft of its own, and the files that all of a person's programs share.

import { root } from "../account/enrolment";
import { api } from "../api";
import type { ProgramNumber } from "../api-types";
import { fill, find, onReturn } from "../dom";
import type { DraftSetup } from "../saving/draft";
import * as outbox from "../saving/outbox";
import { errorNotice } from "../workbench/request-errors";
import { showScratchFiles } from "../workbench/scratch-files";
import { mountWorkbench } from "../workbench/workbench";

const bench = find("#bench");
const { number, draft: saved = "null" } = bench.dataset;
const draft: DraftSetup = {
  path: `/scratch/${number}/draft`,
  origin: { title: "A program on your scratch pad", href: location.pathname },
  starter: "",
  saved: JSON.parse(saved),
};

const showFiles = (): Promise<void> => showScratchFiles(find("#files"));
void showFiles();
onReturn(showFiles);
void mountWorkbench(bench, {
  language: "python",
  draft,
  name: `program-${number}`,
  runs: "/scratch/runs",
  onRan: showFiles,
});

find("#new-program").addEventListener("click", async () => {
  const waiting = outbox.entries().flatMap(({ path }) => /^\/scratch\/(\d+)/.exec(path)?.[1] ?? []);
  try {
    const started = await api<ProgramNumber>("POST", "/scratch", { in_use: [number, ...waiting].map(Number) });
    location.assign(`${root}/scratch/${started.number}`);
  } catch (error) {
    fill(find("#problem"), errorNotice(error));
    find("#problem").hidden = false;
  }
});

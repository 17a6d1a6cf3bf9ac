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
const showFiles = (): Promise<void> => showScratchFiles(find("#files"));

function openProgram(number: string, saved: string): void {
  const draft: DraftSetup = {
    path: `/scratch/${number}/draft`,
    origin: { title: "A program on your scratch pad", href: location.pathname },
    starter: "",
    saved: JSON.parse(saved),
  };
  const name = `program-${number}`;
  void mountWorkbench(bench, { language: "python", draft, name, isOwn: true, runs: "/scratch/runs", onRan: showFiles });
}

/** Starts a new program. Sends the numbers of the programs still in the outbox, which the server does not know. */
async function startProgram(): Promise<void> {
  const waiting = outbox.entries().flatMap(({ path }) => /^\/scratch\/(\d+)/.exec(path)?.[1] ?? []);
  try {
    const { number } = await api<ProgramNumber>("POST", "/scratch", { in_use: waiting.map(Number) });
    location.replace(`${root}/scratch/${number}`);
  } catch (error) {
    fill(bench, errorNotice(error));
  }
}

const { number, draft = "null" } = bench.dataset;
if (number) openProgram(number, draft);
else void startProgram();
void showFiles();
onReturn(showFiles);

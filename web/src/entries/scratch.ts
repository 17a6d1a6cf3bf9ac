// The scratch pad: one editor, with a draft of its own.

import { find } from "../dom";
import type { DraftSetup } from "../saving/draft";
import { mountWorkbench } from "../workbench/workbench";

const bench = find("#bench");
const { number, draft: saved = "null" } = bench.dataset;
const draft: DraftSetup = {
  path: `/scratch/${number}/draft`,
  origin: { title: "A program on your scratch pad", href: location.pathname },
  starter: "",
  saved: JSON.parse(saved),
};
void mountWorkbench(bench, { language: "python", draft });

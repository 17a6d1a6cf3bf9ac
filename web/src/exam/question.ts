// One question of a paper: its editor, and the button that tries the examples.

import { api } from "../api";
import type { Draft, Examples, Presentation, TriedExamples } from "../api-types";
import { type Child, el, fill, find, setEnabled, smallPrint } from "../dom";
import { counterexampleView } from "../exercise/counterexample";
import { exampleTable } from "../exercise/report";
import { send } from "../saving/sender";
import type { Editor } from "../workbench/editor";
import { explain } from "../workbench/explanation";
import { errorNotice, retryWhenBusy } from "../workbench/request-errors";
import { mountWorkbench, type Workbench } from "../workbench/workbench";

/** The section's `data-question`. */
interface Setup {
  slug: string;
  title: string;
  shown: Presentation;
  has_examples: boolean;
  draft: Draft | null;
}

export interface QuestionOptions {
  canRun: boolean;
  isTrial: boolean;
  /** Called at first, and after each edit. */
  onAnswer(isAnswered: boolean): void;
}

export async function mountQuestion(
  section: HTMLElement,
  { canRun, isTrial, onAnswer }: QuestionOptions,
): Promise<void> {
  const { slug, title, shown, has_examples, draft: saved }: Setup = JSON.parse(section.dataset.question ?? "");
  const { language, starter } = shown;
  const mainButton =
    canRun && has_examples ? el("button", { type: "button", class: "button primary" }, "Try the examples") : undefined;
  const workbench = await mountWorkbench(find("[data-bench]", section), {
    language,
    shown,
    draft: { path: `/exercises/${slug}/draft`, origin: { title, href: location.pathname }, starter, saved },
    name: slug,
    runs: `/exercises/${slug}/runs${isTrial ? "?as_in_exam=true" : ""}`,
    mainButton,
    exam: { canRun },
  });
  if (!workbench) return;
  const untouched = saved ? starter : workbench.editor.source();
  workbench.editor.watch(section, (source) => onAnswer(source.trim() !== "" && source.trim() !== untouched.trim()));
  mainButton?.addEventListener("click", async () => {
    if (mainButton.getAttribute("aria-disabled") === "true") return;
    setEnabled(mainButton, false);
    await tryExamples(slug, shown, workbench, find("[data-examples]", section));
    setEnabled(mainButton, true);
  });
}

async function tryExamples(
  slug: string,
  shown: Presentation,
  { editor, runner }: Workbench,
  place: HTMLElement,
): Promise<void> {
  const source = editor.source();
  runner.clear();
  void send();
  try {
    const { examples } = await retryWhenBusy(
      () => api<TriedExamples>("POST", `/exercises/${slug}/examples`, { source }),
      place,
    );
    fill(place, examples && examplesView(examples, shown, editor, source));
    if (examples && editor.source() === source) editor.mark(examples);
  } catch (error) {
    fill(place, errorNotice(error));
  }
  place.firstElementChild?.firstElementChild?.scrollIntoView({ block: "nearest" });
}

function examplesView(examples: Examples, { language }: Presentation, editor: Editor, source: string): Child {
  const outdated = smallPrint("You have changed your code since you tried the examples.");
  const view = el(
    "div",
    { class: "report card stack" },
    el(
      "div",
      { class: `verdict ${examples.verdict === "passed" ? "info" : "warn"}` },
      explain(examples, editor, source),
    ),
    outdated,
    examples.failure && counterexampleView(examples.failure, language, false),
    exampleTable(examples.cases, false),
  );
  editor.watch(outdated, (now) => {
    outdated.hidden = now === source;
  });
  return view;
}

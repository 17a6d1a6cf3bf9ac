// What a student can ask about a failed attempt: where to look, and the steps of its failing test.

import { api } from "../api";
import type { Located, Report, ShownAttempt } from "../api-types";
import { type Child, control, el, fill, notice, row, setEnabled, smallButton } from "../dom";
import { explain } from "../workbench/explanation";
import { errorNotice, retryWhenBusy } from "../workbench/request-errors";
import type { ReportContext } from "./report";

/** An author's trial is not stored, and its `id` is empty. */
export type Tested = Pick<ShownAttempt, "id" | "source" | "late" | "located" | "percent" | "try_number"> &
  Partial<Pick<ShownAttempt, "purpose">>;

const ASK = "Where should I look?";
const NOT_FOUND =
  "Pegboard found no small change that makes this pass, so it has no one place to point to. " +
  "Work through a test that goes wrong by hand, and compare that with what your code does.";

/** The buttons are hidden while the editor holds other code, because they refer to the lines that were tested. */
export function investigateView(attempt: Tested, report: Report, context: ReportContext): Child {
  const { editor, runner, setup } = context;
  if (setup.variant.program && setup.variant.language !== "blanks") return playView(attempt, report, context);
  if (!attempt.id || report.verdict === "passed" || report.verdict === "syntax_error") return null;
  const answer = el("div", { class: "location", role: "status" });
  const ask = control(ASK, locate);
  const aside = el("span", { class: "muted small" }, "Asking costs no marks. Your teacher can see it.");
  const canStep =
    report.counterexample && !["conversation", "tables"].includes(report.counterexample.picture?.kind ?? "");
  const step = (): Promise<void> => runner.replay(`/attempts/${attempt.id}/steps`, attempt.source);
  const buttons = row(
    canStep && smallButton("Step through this test", step),
    setup.locates && ask,
    setup.locates && setup.is_student && aside,
  );
  if (!buttons.hasChildNodes()) return null;

  async function locate(): Promise<void> {
    setEnabled(ask, false);
    ask.textContent = "Looking…";
    try {
      const send = (): Promise<Located> => api("PUT", `/attempts/${attempt.id}/location`);
      const located = await retryWhenBusy(send, answer, () => answer.isConnected);
      if (!answer.isConnected) return;
      show(located);
      if (located.location && editor.source() === attempt.source) editor.mark(located.location);
      answer.scrollIntoView({ block: "nearest" });
    } catch (error) {
      fill(answer, errorNotice(error));
    } finally {
      setEnabled(ask, true);
      ask.textContent = ASK;
      follow(editor.source());
    }
  }

  function show({ location }: Located): void {
    const found = location && explain(location, editor, attempt.source);
    fill(answer, found ? el("div", { class: "notice info" }, found) : notice("", NOT_FOUND));
  }

  if (attempt.located) show(attempt.located);
  const view = el("div", { class: "investigate stack tight" }, buttons, answer);
  const follow = (source: string): void => {
    buttons.hidden = source !== attempt.source;
    view.hidden = buttons.hidden && !answer.hasChildNodes();
  };
  editor.watch(view, follow);
  return view;
}

/** Stepping through a question's program gives its answer away, so it waits for a right answer or the last try. */
function playView(
  { id, source, try_number, purpose }: Tested,
  { verdict }: Report,
  { runner, setup }: ReportContext,
): Child {
  const isAllowed =
    verdict === "passed" ||
    (purpose ?? "work") !== "work" ||
    (try_number ?? 0) >= (setup.variant.tries ?? Number.POSITIVE_INFINITY);
  return (
    id !== "" &&
    isAllowed &&
    row(smallButton("Step through the program", () => runner.replay(`/attempts/${id}/steps`, source)))
  );
}

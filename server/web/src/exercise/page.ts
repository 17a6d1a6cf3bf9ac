// Puts the exercise page together: the bench, the draft, Test, the results and the earlier attempts.

import { api, whoId } from "../api";
import { button, el, fill, find } from "../dom";
import { mountBench } from "../workbench/bench";
import type { Editor } from "../workbench/editor";
import { mayRun, signInLink, troubleNotice } from "../workbench/trouble";
import { Draft } from "./draft";
import { watchHints } from "./hints";
import { History } from "./history";
import { forgetDraft } from "./kept-draft";
import { Results } from "./results";
import { Tester } from "./tester";
import type { Attempt, Setup } from "./types";

export async function mountExercise(root: HTMLElement): Promise<void> {
  const setup: Setup = JSON.parse(root.dataset.setup ?? "");
  const { slug, language, starter } = setup;
  const hints = root.querySelector<HTMLElement>("#hints[data-total]");
  if (hints) watchHints(hints, slug);

  const draft = new Draft(setup, find("#draft-problem"));
  const testButton = button("Test", test, { class: "button primary test" });
  const bench = await mountBench(find("#bench"), {
    language,
    starter,
    source: draft.opening,
    mainButton: testButton,
    status: draft.status,
    onEdit(source) {
      draft.changed(source);
      results.edited(source);
    },
  });
  if (!bench) return;
  const { editor, clearConsole } = bench;
  const onward = (): Node => find<HTMLTemplateElement>("#onward").content.cloneNode(true);
  const results = new Results(find("#results"), { setup, editor, onward });
  const tester = new Tester(slug, results.news);
  const history = new History(find("#history"), slug, reopen);
  let isTesting = false;

  async function test(): Promise<void> {
    if (isTesting) return;
    if (!mayRun) return results.tell(el("p", { class: "notice" }, signInLink("Sign in"), " to test your code."));
    const source = editor.source();
    setTesting(true);
    clearConsole();
    void draft.save();
    try {
      const attempt = await tester.test(source);
      results.show(attempt, source);
      results.present(attempt, true);
      if (attempt.report?.verdict === "passed") find("#solved").hidden = false;
      if (whoId) void history.refresh();
    } catch (error) {
      results.tell(troubleNotice(error));
    } finally {
      setTesting(false);
    }
  }

  function setTesting(testing: boolean): void {
    isTesting = testing;
    testButton.setAttribute("aria-disabled", String(testing));
    testButton.textContent = testing ? "Testing…" : "Test";
    find("#results").classList.toggle("is-waiting", testing);
  }

  async function reopen(id: string): Promise<void> {
    try {
      const attempt = await api<Attempt>("GET", `/attempts/${id}`);
      const before = editor.source();
      if (!putIn(editor, attempt.source)) return results.tell(warning("The editor can't show that attempt."));
      clearConsole();
      results.show(attempt, editor.source());
      if (attempt.report && editor.source() !== before) {
        results.tell(el("p", { class: "notice" }, "This is an earlier attempt. Undo brings back the code you had."));
      }
      results.present(attempt, false);
    } catch (error) {
      results.tell(troubleNotice(error));
    }
  }

  if (draft.leftOver !== null) offerLeftOver(draft.leftOver, slug, editor);
  if (!whoId) return;
  const attempts = await history.refresh();
  if (attempts.some(({ verdict }) => verdict === "passed")) find("#solved").hidden = false;
  // After a reload, the last report is still worth reading if it is about the code in the editor.
  const last = attempts[0] && (await api<Attempt>("GET", `/attempts/${attempts[0].id}`).catch(() => null));
  if (last?.report && last.source === editor.source() && !isTesting) results.show(last, last.source);
}

/** An attempt that came through the API need not be a workspace that Blockly can open. */
function putIn(editor: Editor, source: string): boolean {
  try {
    editor.replace(source);
    return true;
  } catch {
    return false;
  }
}

function warning(text: string): HTMLElement {
  return el("p", { class: "notice warn", role: "alert" }, text);
}

function offerLeftOver(source: string, slug: string, editor: Editor): void {
  const choose = (use: boolean): void => {
    forgetDraft(slug);
    if (use) putIn(editor, source);
    offer.remove();
  };
  const offer = el("div", { class: "notice row" });
  fill(
    offer,
    el("span", { class: "grow" }, "This computer has older code of yours that was never saved."),
    button("Use the older code", () => choose(true), { class: "button small" }),
    button("Throw it away", () => choose(false), { class: "button small" }),
  );
  find("#bench").before(offer);
}

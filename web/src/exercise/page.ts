// Puts the exercise page together: the bench, the draft, Test, the results and the earlier attempts.

import { signInLink } from "../account/sign-in";
import { api, whoId } from "../api";
import { button, el, fill, find } from "../dom";
import { send } from "../saving/sender";
import { mountBench } from "../workbench/workbench";
import { succeeds } from "../workbench/editor";
import { mayRun, troubleNotice } from "../workbench/request-errors";
import { watchHints } from "./hints";
import { History } from "./history";
import { Results } from "./results";
import { followSolved } from "./solved";
import { Tester } from "./tester";
import type { Attempt, Setup } from "./types";

/** A report can arrive between the two clicks of a double click, which are at most this far apart. */
const DOUBLE_CLICK_MS = 1000;

export async function mountExercise(root: HTMLElement): Promise<void> {
  const setup: Setup = JSON.parse(root.dataset.setup ?? "");
  const { slug, title, language, starter } = setup;
  const hints = root.querySelector<HTMLElement>("#hints[data-total]");
  if (hints) watchHints(hints, slug);

  const testButton = button("Test", test, { class: "button primary test" });
  const bench = await mountBench(find("#bench"), {
    language,
    draft: {
      path: `/exercises/${slug}/draft`,
      origin: { title, href: location.pathname },
      starter,
      saved: setup.draft,
    },
    mainButton: testButton,
  });
  if (!bench) return;
  const { editor, clearConsole } = bench;
  const onward = (): Node => find<HTMLTemplateElement>("#onward").content.cloneNode(true);
  const results = new Results(find("#results"), { setup, editor, onward });
  const tester = new Tester(slug, results.news);
  const history = new History(find("#history"), slug, reopen);
  let isTesting = false;
  editor.watch(root, (source) => {
    if (!isTesting) fill(results.news);
    results.edited(source);
  });
  let answered = { source: "", at: -Infinity };
  const hasJustAnswered = (): boolean => performance.now() - answered.at < DOUBLE_CLICK_MS;
  // The report scrolls into view, so the second click can land on anything.
  const ignoreSecondClick = (event: MouseEvent): void => {
    if (event.detail < 2 || !hasJustAnswered()) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignoreSecondClick, true);
  const notePass = followSolved();

  async function test(): Promise<void> {
    if (isTesting) return;
    if (!mayRun) return results.tell(el("p", { class: "notice" }, signInLink("Sign in"), " to test your code."));
    const source = editor.source();
    if (source === answered.source && hasJustAnswered()) return;
    setTesting(true);
    clearConsole();
    void send();
    try {
      const attempt = await tester.test(source);
      if (attempt.report) answered = { source, at: performance.now() };
      results.show(attempt, source);
      results.present(attempt, true);
      if (attempt.report?.verdict === "passed") notePass();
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
      if (!succeeds(() => editor.replace(attempt.source)))
        return results.tell(warning("The editor can't show that attempt."));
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

  if (!whoId) return;
  const attempts = await history.refresh();
  if (attempts.some(({ verdict }) => verdict === "passed")) notePass();
  // After a reload, the last report is still worth reading if it is about the code in the editor.
  const last = attempts[0] && (await api<Attempt>("GET", `/attempts/${attempts[0].id}`).catch(() => null));
  if (last?.report && last.source === editor.source() && !isTesting) results.show(last, last.source);
}

function warning(text: string): HTMLElement {
  return el("p", { class: "notice warn", role: "alert" }, text);
}

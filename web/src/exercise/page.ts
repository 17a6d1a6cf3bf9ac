// Puts the exercise page together: the workbench, the draft, Test, the results and the earlier attempts.

import { signInLink } from "../account/sign-in";
import { api, personId } from "../api";
import type { ShownAttempt } from "../api-types";
import { alertNotice, el, fill, find, notice, setEnabled } from "../dom";
import { succeeds } from "../fallible";
import { send } from "../saving/sender";
import { errorNotice, mayRun } from "../workbench/request-errors";
import { mountWorkbench, type Workbench } from "../workbench/workbench";
import { watchHints } from "./hints";
import { History } from "./history";
import type { Setup } from "./report";
import { Results } from "./results";
import { followSolved } from "./solved";
import { Tester } from "./tester";
import { Tries } from "./tries";
import { mainLabel } from "./verdicts";

/** The longest gap within a double click. A report can arrive between its two clicks. */
const DOUBLE_CLICK_MS = 1000;

export async function mountExercise(root: HTMLElement): Promise<void> {
  const setup: Setup = JSON.parse(root.dataset.setup ?? "");
  const { slug, title, variant: shown } = setup;
  const { language, starter } = shown;
  const hints = root.querySelector<HTMLElement>("#hints[data-total]");
  if (hints) watchHints(hints, slug);

  const origin = { title, href: location.pathname };
  const draft = { path: `/exercises/${slug}/draft`, origin, starter, saved: setup.draft };
  const testButton = el(
    "button",
    { type: "button", class: "button primary test" },
    mainLabel(setup.variant, setup.worth),
  );
  const runs = setup.provides ? `/exercises/${slug}/runs` : "/runs";
  const workbench = await mountWorkbench(find("#bench"), {
    language,
    shown,
    draft,
    name: slug,
    runs,
    mainButton: testButton,
  });
  if (!workbench) return;
  const page = new ExercisePage(setup, workbench, testButton);
  if (personId) await page.loadAttempts();
}

class ExercisePage {
  private readonly results: Results;
  private readonly tester: Tester;
  private readonly history: History;
  private readonly tries: Tries;
  private readonly showSolved = followSolved();
  private isTesting = false;
  private lastReport = { source: "", at: -Infinity };

  constructor(
    private readonly setup: Setup,
    private readonly workbench: Workbench,
    private readonly testButton: HTMLElement,
  ) {
    const { editor, runner } = workbench;
    const nextSteps = (): Node => find<HTMLTemplateElement>("#onward").content.cloneNode(true);
    this.results = new Results(find("#results"), { setup, editor, runner, nextSteps });
    this.tester = new Tester(setup.slug, setup.variant.id, this.results.notices);
    this.history = new History(find("#history"), setup, (id) => this.reopen(id));
    this.tries = new Tries(setup, editor, this.results.notices);
    find("#bench").after(this.tries.element);
    editor.watch(testButton, () => this.isTesting || fill(this.results.notices));
    testButton.addEventListener("click", () => this.test());
    addEventListener("click", (event) => this.ignoreSecondClick(event), true);
  }

  async loadAttempts(): Promise<void> {
    const attempts = await this.history.refresh();
    if (attempts.some(({ score }) => score === 1)) this.notePass();
    // After a reload, the last report is still worth reading if it is about the code in the editor.
    const last = attempts[0] && (await api<ShownAttempt>("GET", `/attempts/${attempts[0].id}`).catch(() => null));
    const isCurrent = last?.report && last.source === this.workbench.editor.source() && this.isOfThisVariant(last);
    if (!last || this.isTesting || this.lastReport.source) return;
    // Work that a teacher marks always shows whether it is handed in as it stands.
    if (!isCurrent && !this.setup.worth.is_untested) return this.results.teacherHint.follow(last);
    this.results.show(last, last.source);
    this.lastReport.source = last.source;
    this.tries.follow(last);
  }

  private notePass(): void {
    this.showSolved();
    this.tries.notePass();
  }

  private isOfThisVariant({ variant }: ShownAttempt): boolean {
    return !variant || this.setup.variant.id.startsWith(variant);
  }

  private get hasJustReported(): boolean {
    return performance.now() - this.lastReport.at < DOUBLE_CLICK_MS;
  }

  /** The report scrolls into view, so the second click of a double click can land on anything. */
  private ignoreSecondClick(event: MouseEvent): void {
    if (event.detail < 2 || !this.hasJustReported) return;
    event.preventDefault();
    event.stopPropagation();
  }

  private async test(): Promise<void> {
    const { results, workbench } = this;
    if (this.isTesting) return;
    if (!mayRun) return results.tell(notice("", signInLink("Sign in"), " to test your code."));
    const source = workbench.editor.source();
    if (source === this.lastReport.source && this.hasJustReported) return;
    if (source !== "" && source === this.lastReport.source && this.tries.wouldBeWasted)
      return results.tell(notice("", "You have sent this answer already. Change it before you use another try."));
    this.setTesting(true);
    workbench.runner.clear();
    void send();
    try {
      this.showNew(await this.tester.test(source), source);
    } catch (error) {
      results.tell(errorNotice(error));
    } finally {
      this.setTesting(false);
    }
  }

  private showNew(attempt: ShownAttempt, source: string): void {
    if (attempt.report) this.lastReport = { source, at: performance.now() };
    this.results.show(attempt, source);
    this.results.present(attempt, true);
    this.tries.follow(attempt);
    if (attempt.report?.score === 1) this.notePass();
    if (personId) void this.history.refresh();
  }

  private setTesting(isTesting: boolean): void {
    this.isTesting = isTesting;
    setEnabled(this.testButton, !isTesting);
    this.testButton.textContent = mainLabel(this.setup.variant, this.setup.worth, isTesting);
    find("#results").classList.toggle("is-waiting", isTesting);
  }

  private async reopen(id: string): Promise<void> {
    const { results } = this;
    const { editor, runner } = this.workbench;
    try {
      const attempt = await api<ShownAttempt>("GET", `/attempts/${id}`);
      const before = editor.source();
      if (!succeeds(() => editor.replace(attempt.source)))
        return results.tell(alertNotice("warn", "The editor can't show that attempt."));
      runner.clear();
      results.show(attempt, editor.source());
      if (!this.isOfThisVariant(attempt)) {
        results.tell(notice("", "This earlier answer was for other values."));
      } else if (attempt.report && editor.source() !== before) {
        results.tell(notice("", "This is an earlier attempt. Undo brings back the code you had."));
      }
      results.present(attempt, false);
    } catch (error) {
      results.tell(errorNotice(error));
    }
  }
}

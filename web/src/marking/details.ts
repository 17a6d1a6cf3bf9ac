// What stands beside an answer: the tests' result, what it prints or draws, and the question.

import { api } from "../api";
import type { AnswerDetails, AnswerToMark, Marking, Report, Run } from "../api-types";
import { badge, type Child, el, figure, notice, row, scrolling, smallPrint, svgImage, table, VERBATIM } from "../dom";
import { whatWasTried } from "../exercise/counterexample";
import { withCode } from "../workbench/explanation";
import { framePlayer } from "../workbench/frames";
import { rowsView } from "../workbench/rows";
import { Paper } from "../workbench/turtle/paper";

const CASES_SHOWN = 3;

/** Each answer's details, which are fetched ahead and one at a time, so that they are there when it is shown. */
export class Details {
  private readonly known = new Map<string, AnswerDetails | Error>();
  private wanted: [string, AnswerToMark][] = [];
  private isFetching = false;

  constructor(
    private readonly hideNames: () => boolean,
    private readonly onArrival: () => void,
  ) {}

  private key({ attempt, score, accepted }: AnswerToMark): string {
    return `${attempt} ${score} ${accepted} ${this.hideNames()}`;
  }

  of(answer: AnswerToMark): AnswerDetails | Error | undefined {
    return this.known.get(this.key(answer));
  }

  /** Takes each answer with its question's route, the most pressing first. */
  want(answers: [string, AnswerToMark][]): void {
    this.wanted = answers;
    void this.fetchWanted();
  }

  forgetFailures(): void {
    for (const [key, it] of this.known) if (it instanceof Error) this.known.delete(key);
  }

  async run(route: string, answer: AnswerToMark, inputs?: string[]): Promise<void> {
    const [key, body] = [this.key(answer), { inputs, hide_names: this.hideNames() }];
    const request = api<AnswerDetails>("POST", `${route}/marking/${answer.attempt}`, body);
    this.known.set(key, await request.catch((error: Error) => error));
    this.onArrival();
  }

  private async fetchWanted(): Promise<void> {
    const next = this.wanted.find(([, answer]) => !this.of(answer));
    if (this.isFetching || !next) return;
    this.isFetching = true;
    await this.run(...next);
    this.isFetching = false;
    await this.fetchWanted();
  }
}

export const rounded = (points: number): number => Math.round(points * 100) / 100;

export function detailsView(
  { rubric }: Marking,
  answer: AnswerToMark,
  details: AnswerDetails | Error | undefined,
  runWith: (inputs: string[]) => void,
): Child[] {
  const earned = (score: number): string => `${rounded(score * rubric.tests)} of ${rubric.tests}`;
  const loaded = details instanceof Error ? undefined : details;
  const { report, run, question } = loaded ?? {};
  return [
    rubric.tests > 0 &&
      row(
        el("h3", {}, answer.is_right ? "Passed" : "Not right"),
        badge(answer.is_right ? "good" : "bad", earned(answer.score)),
        answer.accepted && badge("info", "Accepted"),
      ),
    answer.best_score > answer.score && smallPrint(`Another attempt got ${earned(answer.best_score)}, which counts.`),
    details instanceof Error && notice("warn small", `The output is not here yet. ${details.message}`),
    question?.right_answer && !answer.is_right && figure("The right answer", code(question.right_answer), "printed"),
    ...(run ? runView(run, answer.is_right, runWith) : []),
    ...(report && run ? reportView(report, run.drawing.length > 0) : []),
    question &&
      el(
        "details",
        { open: !run },
        el("summary", {}, "The question"),
        Object.assign(el("div", { class: "prose small" }), { innerHTML: question.statement_html }),
        question.program && code(question.program),
      ),
  ];
}

const code = (...content: Child[]): HTMLElement => el("pre", { tabindex: 0 }, el("code", {}, ...content));

function reportView({ verdict, groups, examples, counterexample, message }: Report, hasDrawn: boolean): Child[] {
  const figureOf = counterexample?.picture?.kind === "drawing" && counterexample.picture.data;
  const cases = hasDrawn ? [] : [...(counterexample ? [counterexample] : []), ...examples].filter((it) => it.call);
  const shown = cases.filter((it, at) => cases.findIndex(({ call }) => call === it.call) === at).slice(0, CASES_SHOWN);
  const line = (it: (typeof cases)[number]): HTMLElement =>
    el(
      "tr",
      {},
      el("td", {}, el("code", {}, whatWasTried(it))),
      el("td", {}, el("code", {}, it.got), !it.passed && el("small", {}, `Should be ${it.expected}`)),
    );
  const headings = ["Tried", "Gave"].map((name) => el("th", { scope: "col" }, name));
  return [
    verdict !== "passed" && el("p", { class: "small" }, ...withCode(message)),
    groups.length > 0 &&
      el(
        "p",
        { class: "test-groups" },
        ...groups.map((it) =>
          badge(`group ${it.passed === it.total ? "good" : "bad"}`, `${it.name}: ${it.passed} of ${it.total}`),
        ),
      ),
    figureOf &&
      figure("Theirs, over the right picture", svgImage(figureOf.overlay, "Their drawing, over the right one in grey")),
    shown.length > 0 && scrolling("Examples", table(headings, shown.map(line), "cases")),
  ];
}

function runView(
  { output, drawing, tables = [], end }: Run,
  isRight: boolean,
  runWith: (inputs: string[]) => void,
): Child[] {
  const typed = output.flatMap((it) => (it.kind === "typed" ? [it.text] : []));
  const printed = output.flatMap((it): Child[] =>
    it.kind === "frames" ? [] : [it.kind === "typed" ? el("b", {}, `${it.text}\n`) : it.text],
  );
  const paper = drawing.length > 0 ? new Paper(drawing) : null;
  paper?.show(drawing.length);
  paper?.canvas.setAttribute("aria-label", "Their drawing");
  const field = el("input", { id: "typed-line", class: "grow", "aria-label": "A line for the program", ...VERBATIM });
  const answer = (event: Event): void => {
    event.preventDefault();
    runWith([...typed, field.value]);
  };
  return [
    paper?.canvas,
    ...output.map((it) => it.kind === "frames" && framePlayer(it)),
    printed.length > 0 && figure("Output", code(...printed), "printed"),
    end.kind === "needs_input" &&
      el("form", { class: "row", onsubmit: answer }, field, el("button", { class: "button small" }, "Type it in")),
    end.kind === "failed" && isRight && notice("warn small", ...withCode(end.message)),
    ...tables.map((it) => rowsView(it.name ?? "Result", it)),
  ];
}

// The form's labels for files and fields, and their values as text for showing a conflict.

import type { Clash } from "./merge";

export const NAMES: Record<string, string> = {
  "statement.md": "Task",
  "reference.py": "Right answer",
  "starter.py": "Starter",
  "starter.json": "Starter",
  "given.py": "Given code",
  "reference.sql": "Right answer",
  "starter.sql": "Starter",
  "given.sql": "Tables",
  "player.py": "Player",
  cases: "Tests",
  function: "Function to test",
  title: "Title",
  summary: "Summary",
  stars: "Stars",
  hints: "Hints",
  points: "Points",
  tries: "Tries that count",
  topics: "Topics",
  values: "Each student's own values",
  rubric: "What you mark by hand",
  options: "Options",
  shuffle: "Shuffling the options",
  watch: "Variables in the table",
  inputs: "What the user types",
  distractors: "Extra lines that are not needed",
  partial: "Part marks",
  forbid: "Students may not use",
  require: "Students must use",
  answer: "What counts",
  decimals: "Numbers have to agree",
  ignore: "Differences that do not count",
  written: "Files that the program writes",
  hidden_files: "Hidden tests' files",
};

/** The label of a file or a field. One that the form does not show goes by its own name. */
export const formName = (name: string): string => NAMES[name] ?? name;

export function clashLabel({ name }: Clash, isLesson: boolean): string {
  return isLesson && name.endsWith(".md") ? "Lesson" : formName(name);
}

/** One side of a clash as text. */
export function clashText(clash: Clash, side: "mine" | "theirs"): string {
  const value = clash[side] ?? "";
  if (!Array.isArray(value)) return typeof value === "string" ? value : JSON.stringify(value, null, 2);
  if (clash.name === "cases") return value.map(({ text, hidden }) => (hidden ? `${text}  (hidden)` : text)).join("\n");
  if (clash.name === "stars") return "★".repeat(value[0]);
  if (clash.name === "decimals") return precisionWords(value[0], value[1]);
  const text = (item: unknown): string =>
    item instanceof Object ? Object.values(item).join(" · ") : String(item ?? "");
  return value
    .flat()
    .map(text)
    .join(clash.name === "hints" ? "\n\n" : ", ");
}

/** Leaves out the lines at the start that both sides share, so that the first difference is in view. */
export function fromFirstDifference(clash: Clash, side: "mine" | "theirs"): string {
  const lines = clashText(clash, side).split("\n");
  const others = clashText(clash, side === "mine" ? "theirs" : "mine").split("\n");
  const first = [...lines, null].findIndex((line, at) => line !== others[at]);
  return (first > 2 ? ["…", ...lines.slice(first - 1)] : lines).join("\n");
}

export function precisionWords(decimals: number | null, tolerance: number | null): string {
  if (tolerance) return `Within a tolerance of ${tolerance}`;
  if (tolerance === 0) return "In every digit";
  if (decimals === null) return "In all but a float's last digits";
  return ["To the nearest whole number", "To 1 decimal place"][decimals] ?? `To ${decimals} decimal places`;
}

// What the server says about an exercise and an attempt. The OpenAPI document describes each field.

import type { SavedDraft } from "../saving/delivery";
import type { Explanation, Language, Verdict } from "../workbench/types";

/** The page's `data-setup`. */
export interface Setup {
  slug: string;
  title: string;
  language: Language;
  starter: string;
  has_curve: boolean;
  draft: SavedDraft | null;
}

export interface CaseResult {
  call: string;
  expected: string;
  got: string;
  passed: boolean;
  output: string;
}

export interface AnswerRow {
  caption: string;
  heading: string;
  cells: { label: string; expected: string; got: string; passed: boolean }[];
}

export interface Counterexample extends CaseResult {
  picture: { kind: string; caption: string; data: unknown } | null;
  row: AnswerRow | null;
}

export interface Group {
  name: string;
  hidden: boolean;
  passed: number;
  total: number;
}

export interface Report extends Explanation {
  verdict: Verdict;
  score: number;
  notes: string[];
  mistake: { hint: string } | null;
  counterexample: Counterexample | null;
  groups: Group[];
  examples: CaseResult[];
}

interface AttemptFacts {
  id: string;
  status: "queued" | "graded" | "failed";
  late: boolean;
  created_at: string;
}

export interface Attempt extends AttemptFacts {
  source: string;
  report: Report | null;
}

export interface ListedAttempt extends AttemptFacts {
  verdict: Verdict | null;
  score: number | null;
}

export interface Curve {
  unit: string;
  points: { size: number; fuel: number | null; good: number }[];
  growth: "gentle" | "doubling" | "stopped";
  message: string;
}

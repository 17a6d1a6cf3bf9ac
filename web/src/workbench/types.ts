// What the server says about a run. The OpenAPI document describes each field.

export type Language = "python" | "blocks";

export type Verdict =
  "passed" | "wrong_answer" | "syntax_error" | "runtime_error" | "too_slow" | "out_of_memory" | "too_much_output";

/** A line of Python, or a block. */
export interface SourceLocation {
  line: number | null;
  block: string | null;
}

export interface Explanation extends SourceLocation {
  message: string;
  traceback: string | null;
  repair: { label: string; source: string } | null;
}

export interface Frames {
  kind: "frames";
  frames: string[][];
  colors: Record<string, string>;
}

export type Output = { kind: "text" | "typed"; text: string } | Frames;

export type RunEnd =
  { kind: "finished" } | { kind: "needs_input"; prompt: string } | ({ kind: "failed"; verdict: Verdict } & Explanation);

export interface Variable {
  name: string;
  value: string;
}

export interface Step extends SourceLocation {
  function: string | null;
  depth: number;
  returned: string | null;
  locals: Variable[];
  globals: Variable[];
  printed: number;
}

export interface Run {
  output: Output[];
  output_cut: boolean;
  end: RunEnd;
  trace: { steps: Step[]; cut: boolean } | null;
}

// The API's schemas. `npm run api-types` generates them from docs/openapi.json.

export type * from "../generated/api";

// These three stand in for schemas of the same names, and go once the document has them.
export type Kind = "function" | "program" | "script" | "game";
export type Reading = "output" | "last-line" | "last-number" | "numbers" | "drawing";
export type Picture = { caption: string } & (
  | { kind: "tower"; data: { pegs: string; disk?: number | null; move?: { from: string; to: string } | null } }
  | { kind: "lines"; data: { lines: number[]; file?: string | null } }
  | { kind: "script"; data: { lines?: number[] | null } }
  | { kind: "conversation"; data: { turns: import("../generated/api").Output[] } }
  | { kind: "drawing"; data: { right: string; overlay: string } }
);

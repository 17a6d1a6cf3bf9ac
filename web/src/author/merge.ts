// Merges one author's changes with what another author has saved, field by field.

import type { ExerciseForm, FormCase } from "../api-types";

export const MANIFEST = "exercise.toml";

/** With a `form`, `files` keeps the manifest that the form was read from, and the server applies the form to it. */
export interface Content {
  files: Record<string, string>;
  /** In base64. */
  binaries: Record<string, string>;
  form: ExerciseForm | null;
}

/** One author's edits. A file that is the same in all three versions may be left out. */
export interface Edits {
  base: Content;
  mine: Content;
  /** A save that got no response. If the server has it, it must not be taken for another author's change. */
  sent: Content | null;
}

/** A file or form key that both authors have changed in different ways. A deleted file's value is undefined. */
export interface Clash {
  name: string;
  isBinary: boolean;
  mine: unknown;
  theirs: unknown;
}

export const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

export function clone({ files, binaries, form }: Content): Content {
  return { files: { ...files }, binaries: { ...binaries }, form: JSON.parse(JSON.stringify(form)) };
}

/** One menu sets both of these keys. */
const PRECISION = ["decimals", "tolerance"] as const;

export function merge(edits: Edits, theirs: Content, winner: "mine" | "theirs"): { merged: Content; clashes: Clash[] } {
  const { base, mine, sent } = edits;
  const [merged, clashes]: [Content, Clash[]] = [clone(theirs), []];
  /** Whether this author's value wins for a field. Also records a clash if both authors changed it. */
  const isMine = (name: string, read: (content: Content) => unknown, isBinary = false): boolean => {
    const [ours, other] = [read(mine), read(theirs)];
    const before = sent && same(read(sent), other) && !same(other, read(base)) ? other : read(base);
    if (same(ours, before) || same(ours, other)) return false;
    if (same(other, before)) return true;
    clashes.push({ name, isBinary, mine: ours, theirs: other });
    return winner === "mine";
  };

  for (const sort of ["files", "binaries"] as const) {
    for (const path of Object.keys({ ...base[sort], ...mine[sort], ...sent?.[sort] })) {
      if ((path === MANIFEST && mine.form) || !isMine(path, (it) => it[sort][path], sort === "binaries")) continue;
      const content = mine[sort][path];
      if (content === undefined) delete merged[sort][path];
      else merged[sort][path] = content;
      if (path === MANIFEST) merged.form = null;
    }
  }
  if (!mine.form || !base.form) return { merged, clashes };
  if (!merged.form) {
    // The other author's manifest cannot be read as a form, so one side's manifest is taken whole.
    if (isMine(MANIFEST, ({ form, files }) => form ?? files[MANIFEST])) {
      [merged.form, merged.files[MANIFEST]] = [clone(mine).form, mine.files[MANIFEST] ?? ""];
    }
    return { merged, clashes };
  }
  const keys = Object.keys(mine.form) as (keyof ExerciseForm)[];
  const fields = keys.filter((key) => !["cases", ...PRECISION].includes(key)).map((key) => [key]);
  for (const field of [...fields, PRECISION]) {
    const read = ({ form }: Content): unknown[] => field.map((key) => form?.[key]);
    if (isMine(field[0] ?? "", read)) for (const key of field) Object.assign(merged.form, { [key]: mine.form[key] });
  }
  // If an unanswered save did reach the server, its tests are the base of the merge.
  const known = sent?.form && same(listed(sent.form.cases), listed(merged.form.cases)) ? sent.form : base.form;
  const [ours, others] = [mine.form.cases, merged.form.cases];
  const isChangedByBoth = (each: FormCase): boolean => each.text !== "" && !isIn(ours, each) && !isIn(others, each);
  const isClash = known.cases.some(isChangedByBoth) && !same(listed(ours), listed(others));
  if (isClash) clashes.push({ name: "cases", isBinary: false, mine: ours, theirs: others });
  if (!isClash || winner === "mine") merged.form.cases = mergeCases(isClash ? others : known.cases, ours, others);
  return { merged, clashes };
}

const keyOf = ({ hidden, text }: FormCase): string => `${hidden} ${text}`;
const isIn = (all: FormCase[], each: FormCase): boolean => all.some((other) => keyOf(other) === keyOf(each));

/** The tests as sorted keys for comparing. Empty rows are left out, because they are not saved. */
export const listed = (cases: FormCase[]): string[] => cases.flatMap((it) => (it.text.trim() ? keyOf(it) : [])).sort();

/** Applies the changes from `base` to `mine` onto `theirs`. Each resulting `origin` refers to their manifest. */
function mergeCases(base: FormCase[], mine: FormCase[], theirs: FormCase[]): FormCase[] {
  const added = mine.filter((each) => !isIn(base, each) && !isIn(theirs, each));
  const kept = theirs.flatMap((each) => {
    const old = base.find((other) => keyOf(other) === keyOf(each));
    if (!old || isIn(mine, old)) return [each];
    const at = added.findIndex(({ origin }) => origin !== null && origin === old.origin);
    return at < 0 ? [] : added.splice(at, 1).map((edited) => ({ ...edited, origin: each.origin }));
  });
  return [...kept, ...added.map((each) => ({ ...each, origin: null }))];
}

/** Gives the rows that are on the screen the `origin`s that they have in `merged`. */
export function renumber(rows: FormCase[], merged: FormCase[]): void {
  const left = [...merged];
  for (const row of rows) {
    const at = left.findIndex((each) => keyOf(each) === keyOf(row));
    row.origin = at < 0 ? null : (left.splice(at, 1)[0]?.origin ?? null);
  }
}

/** Leaves out the files that have not been edited, since pictures would not fit into the browser's storage. */
export function onlyEdited({ base, mine, sent }: Edits): Edits {
  const pruned = (content: Content): Content => {
    const edited = (sort: "files" | "binaries"): Record<string, string> => {
      const isEdited = ([path]: [string, string]): boolean =>
        path === MANIFEST || [mine, sent ?? base].some((other) => other[sort][path] !== base[sort][path]);
      return Object.fromEntries(Object.entries(content[sort]).filter(isEdited));
    };
    return { files: edited("files"), binaries: edited("binaries"), form: content.form };
  };
  return { base: pruned(base), mine: pruned(mine), sent: sent && pruned(sent) };
}

// Finds where a line of a program has gone after edits.

/** Lines count from 1. A line inside the changed region maps to the new line that is most like it. */
export function followLine(line: number, before: string, after: string): number {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const [above, below] = sharedEnds(old, now);
  if (line <= above) return line;
  if (line > old.length - below) return Math.max(1, line + now.length - old.length);
  const text = old[line - 1]?.trim() ?? "";
  // Among equally similar lines, choose the one with as many copies above it as the old line had.
  const twinsAbove = old.slice(above, line - 1).filter((other) => other.trim() === text).length;
  const likeness = now.slice(above, now.length - below).map((other) => {
    const [start, end] = sharedEnds([...text], [...other.trim()]);
    return other.trim() === text ? Infinity : start + end;
  });
  const best = Math.max(...likeness);
  const places = likeness.flatMap((value, index) => (value === best ? index : []));
  return Math.min(above + 1 + (places[twinsAbove] ?? places.at(-1) ?? 0), now.length);
}

/** How many items two lists share at their start, and how many of the rest at their end. */
export function sharedEnds(a: string[], b: string[]): [number, number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [start, end];
}

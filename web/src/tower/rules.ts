// The puzzle itself: positions, legal moves and shortest ways. Nothing here touches the page.

export const PEGS = ["A", "B", "C"] as const;
export type Peg = (typeof PEGS)[number];

/** The peg of each disk, smallest first. Disks pile up in order, so that is the whole position. */
export type Position = readonly Peg[];

export interface Move {
  /** Counted from 1, the smallest. */
  disk: number;
  from: Peg;
  to: Peg;
}

export function isPeg(text: unknown): text is Peg {
  return PEGS.some((peg) => peg === text);
}

/** The numbers from 1 to `most`. */
export function upTo(most: number): number[] {
  return Array.from({ length: most }, (_, index) => index + 1);
}

export function start(disks: number): Position {
  return Array<Peg>(disks).fill("A");
}

export function isSolved(position: Position): boolean {
  return position.every((peg) => peg === "C");
}

/** The disks on a peg, from the top down. */
export function disksOn(position: Position, peg: Peg): number[] {
  return position.flatMap((at, index) => (at === peg ? [index + 1] : []));
}

export function topDisk(position: Position, peg: Peg): number | undefined {
  return disksOn(position, peg)[0];
}

/** The move of the top disk from one peg to another, if the rules allow it. */
export function legalMove(position: Position, from: Peg, to: Peg): Move | null {
  const disk = topDisk(position, from);
  return disk !== undefined && disk < (topDisk(position, to) ?? Infinity) ? { disk, from, to } : null;
}

export function after(position: Position, { disk, to }: Move): Position {
  return position.map((peg, index) => (index === disk - 1 ? to : peg));
}

export const reversed = ({ disk, from, to }: Move): Move => ({ disk, from: to, to: from });

function third(one: Peg, other: Peg): Peg {
  return PEGS.find((peg) => peg !== one && peg !== other) ?? one;
}

/** The first move of the shortest way to bring every disk to C, from any position. */
export function bestMove(position: Position): Move | null {
  let move: Move | null = null;
  let goal: Peg = "C";
  for (const [index, from] of [...position.entries()].reverse()) {
    if (from === goal) continue;
    move = { disk: index + 1, from, to: goal };
    // Before this disk can go, all the smaller ones have to be out of its way.
    goal = third(from, goal);
  }
  return move;
}

export function fewestMoves(disks: number): bigint {
  return 2n ** BigInt(disks) - 1n;
}

/** How often a disk has moved in the first `moves` moves of the shortest game. */
export function timesMoved(disk: number, moves: bigint): bigint {
  return (moves + 2n ** BigInt(disk - 1)) >> BigInt(disk);
}

/** The position after so many moves of the shortest game, without playing them. */
export function positionAfter(disks: number, moves: bigint): Position {
  return upTo(disks).map((disk) => {
    const circuit = (disks - disk) % 2 === 0 ? "ACB" : "ABC";
    return circuit[Number(timesMoved(disk, moves) % 3n)] as Peg;
  });
}

/** How many moves of the shortest game lead to a position, or null if that game never reaches it. */
export function movesMade(position: Position): bigint | null {
  let [from, goal]: [Peg, Peg] = ["A", "C"];
  let made = 0n;
  for (const [index, peg] of [...position.entries()].reverse()) {
    const spare = third(from, goal);
    if (peg === spare) return null;
    if (peg === goal) made += 2n ** BigInt(index);
    // The smaller disks go to the spare peg before this one has crossed, and come from it afterwards.
    [from, goal] = peg === goal ? [spare, goal] : [from, spare];
  }
  return made;
}

/** Move number `count` of the shortest game, counted from 1. */
export function moveNumber(disks: number, count: bigint): Move | null {
  return count < 1n ? null : bestMove(positionAfter(disks, count - 1n));
}

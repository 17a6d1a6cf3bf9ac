// The sentences that the towers show and speak.

import { counted } from "../format";
import { disksOn, isSolved, type Move, movesMade, PEGS, type Peg, type Position } from "./rules";

export function describePeg(position: Position, peg: Peg): string {
  const disks = disksOn(position, peg);
  if (disks.length === 0) return `Peg ${peg}: empty`;
  return `Peg ${peg}: ${disks.length === 1 ? "disk" : "disks"} ${inRuns(disks)}`;
}

export function describePosition(position: Position): string {
  return PEGS.map((peg) => `${describePeg(position, peg)}.`).join(" ");
}

/** `1, 2, 5 to 64`, so that a tall tower is quick to hear. */
function inRuns(disks: number[]): string {
  const runs: number[][] = [];
  for (const disk of disks) {
    const run = runs.at(-1);
    if (run?.at(-1) === disk - 1) run.push(disk);
    else runs.push([disk]);
  }
  return runs.map((run) => (run.length > 3 ? `${run[0]} to ${run.at(-1)}` : run.join(", "))).join(", ");
}

export function describeMove(count: number | string, { disk, from, to }: Move): string {
  return `Move ${count}: disk ${disk} from ${from} to ${to}.`;
}

export const playing = {
  invitation: (disks: number) => `Bring ${["the disk", "both disks"][disks - 1] ?? `all ${disks} disks`} to peg C.`,
  lifted: (disk: number) => `You are holding disk ${disk}. Which peg shall it go on?`,
  putBack: (disk: number, peg: Peg) => `Disk ${disk} is back on peg ${peg}.`,
  emptyPeg: (peg: Peg) => `Peg ${peg} has no disk to pick up.`,
  tooBig: (disk: number, smaller: number) => `Disk ${disk} can't go on disk ${smaller}, because it is bigger.`,
  undone: ({ disk, to }: Move) => `Undone: disk ${disk} is back on peg ${to}.`,
  wrongPeg: "A whole tower, but on peg B. It has to end on C.",
  finished: "This tower is finished. Press Restart for another go.",
  perfect: (moves: number) => `✓ Perfect! ${counted(moves, "move")}, and nobody can do it in fewer.`,
  solved: (moves: number) => `You did it, in ${counted(moves, "move")}! There is a shorter way. Can you find it?`,
  helped: (moves: number) => `Done in ${counted(moves, "move")}, with help. Restart and try it alone to earn the tick.`,
  smallestTurn: (disks: number) => `Disk 1's turn: one step round ${disks % 2 ? "A→C→B→A" : "A→B→C→A"}.`,
  offTheRule: "The rule never comes this way. Press Undo to get back to it.",
  otherTurn: "Leave disk 1 alone, and make the only other move there is.",
};

/** Which disk moves next under the lesson's rule: disk 1 on every other move. */
export function describeTurn(position: Position): string {
  const made = movesMade(position);
  if (made === null) return playing.offTheRule;
  if (isSolved(position)) return "Finished.";
  return made % 2n ? playing.otherTurn : playing.smallestTurn(position.length);
}

export const watching = {
  invitation: "Press Play, or go one Step at a time.",
  atBiggest: "Stopped: the biggest disk has just moved. Where are all the others?",
  endOfPart: (part: number) => `That was part ${part}. Press Play for the next.`,
  finished: (moves: number) => `Finished in ${counted(moves, "move")}.`,
  parts: ["The smaller disks move out of the way", "The biggest disk crosses", "The smaller disks move back on top"],
};

// The tower's arithmetic, against a tower that is really played. These tests open no browser.

import { expect, test } from "@playwright/test";
import { Game } from "../src/tower/game";
import { duration, nearestYears, readWhole, sliderStops } from "../src/tower/numbers";
import * as rules from "../src/tower/rules";
import { describePosition } from "../src/tower/words";

const LAST_OF_64 = 18_446_744_073_709_551_615n;

function* shortestGame(disk: number, from: rules.Peg, to: rules.Peg, spare: rules.Peg): Generator<rules.Move> {
  if (disk === 0) return;
  yield* shortestGame(disk - 1, from, spare, to);
  yield { disk, from, to };
  yield* shortestGame(disk - 1, spare, to, from);
}

/** How far every position is from the finished tower, by trying every legal move. */
function distances(disks: number): Map<string, number> {
  const found = new Map([["C".repeat(disks), 0]]);
  for (const [pegs, distance] of found) {
    const position = [...pegs].filter(rules.isPeg);
    for (const move of rules.PEGS.flatMap((from) => rules.PEGS.map((to) => rules.legalMove(position, from, to)))) {
      const next = move && rules.after(position, move).join("");
      if (next && !found.has(next)) found.set(next, distance + 1);
    }
  }
  return found;
}

test("the worked-out move, position and counts agree with a played tower at every move", () => {
  for (let disks = 1; disks <= 9; disks++) {
    const piles = {
      A: Array.from({ length: disks }, (_, index) => disks - index),
      B: [] as number[],
      C: [] as number[],
    };
    const counts = Array<bigint>(disks).fill(0n);
    let made = 0n;
    for (const move of shortestGame(disks, "A", "C", "B")) {
      piles[move.to].push(piles[move.from].pop() ?? 0);
      counts[move.disk - 1] = (counts[move.disk - 1] ?? 0n) + 1n;
      made++;
      const position = rules.positionAfter(disks, made);
      expect({
        move: rules.moveNumber(disks, made),
        piles: rules.PEGS.map((peg) => rules.disksOn(position, peg).reverse()),
        counts: counts.map((_, index) => rules.timesMoved(index + 1, made)),
      }).toEqual({ move, piles: Object.values(piles), counts });
    }
    expect(made).toBe(rules.fewestMoves(disks));
  }
});

test("from every position the best move is legal and one move nearer the end", () => {
  for (let disks = 1; disks <= 6; disks++) {
    const far = distances(disks);
    expect(far.size).toBe(3 ** disks);
    for (const [pegs, distance] of far) {
      const position = [...pegs].filter(rules.isPeg);
      const move = rules.bestMove(position);
      const legal = move && rules.legalMove(position, move.from, move.to);
      const left = move ? far.get(rules.after(position, move).join("")) : -1;
      expect([legal, left]).toEqual([move, distance - 1]);
    }
  }
});

test("the tower of 64 disks is exact at its middle and its end", () => {
  expect(rules.moveNumber(64, 2n ** 63n)).toEqual({ disk: 64, from: "A", to: "C" });
  expect(rules.positionAfter(64, 2n ** 63n - 1n).join("")).toBe(`${"B".repeat(63)}A`);
  expect(describePosition(rules.positionAfter(64, LAST_OF_64))).toBe(
    "Peg A: empty. Peg B: empty. Peg C: disks 1 to 64.",
  );
  expect(duration(LAST_OF_64)).toBe("584,542,046,090 years, 228 days, 19 hours, 15 seconds");
  expect([30, 40, 64].map((disks) => nearestYears(rules.fewestMoves(disks)))).toEqual([34n, 34_841n, 584_542_046_091n]);
});

test("the slider's stops rise from the first move to the last", () => {
  expect(sliderStops(3)).toEqual([0n, 1n, 2n, 3n, 4n, 5n, 6n, 7n]);
  const stops = sliderStops(64);
  expect(stops.at(-1)).toBe(LAST_OF_64);
  expect(stops.every((stop, index) => stop > (stops[index - 1] ?? -1n))).toBe(true);
});

test("a move number is read as people type it, and never guessed", () => {
  for (const typed of ["1048576", " 1,048,576 ", "1 048 576", "1.048.576", "2^20", "2 ** 20"]) {
    expect(readWhole(typed), typed).toBe(1_048_576n);
  }
  expect(readWhole("2^64 − 1")).toBe(LAST_OF_64);
  for (const typed of ["", "1,5", "2.5", "-3", "2^1-9", "ten", "9^99999999"])
    expect(readWhole(typed), typed).toBeNull();
});

test("undoing a step does not hide the help, and a new move ends redo", () => {
  const game = new Game(2);
  game.step();
  expect(game.undo()).toEqual({ disk: 1, from: "B", to: "A" });
  expect([game.helped, game.canRedo, game.position]).toEqual([true, true, ["A", "A"]]);
  game.play({ disk: 1, from: "A", to: "C" });
  expect([game.redo(), game.moves.length]).toEqual([null, 1]);
});

test("a position tells how far the shortest game has got, or that it is not in that game", () => {
  for (const disks of [1, 2, 3, 4, 5]) {
    let position = rules.start(disks);
    const reached = new Map([[position.join(""), 0n]]);
    for (const move of shortestGame(disks, "A", "C", "B")) {
      position = rules.after(position, move);
      reached.set(position.join(""), BigInt(reached.size));
    }
    for (const pegs of distances(disks).keys()) {
      expect(rules.movesMade([...pegs].filter(rules.isPeg)), pegs).toBe(reached.get(pegs) ?? null);
    }
  }
});

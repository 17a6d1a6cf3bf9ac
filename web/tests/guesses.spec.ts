// Guesses at a lesson's questions, as children type them. These tests open no browser.

import { expect, test } from "@playwright/test";
import { type GuessResult, judge } from "../src/lesson/guess";

const GUESSES: Record<string, Partial<Record<GuessResult, string[]>>> = {
  B: {
    right: ["b", "peg B", "B.", "'B'", "It’s on peg b!", "B because 100/3 has remainder 1", "Ｂ"],
    wrong: ["A", "peg c."],
    needsLetter: ["the middle one", "2", "A or B", "not B", "bee"],
  },
  "7": {
    right: [
      "seven",
      "Seven moves.",
      "7 moves",
      "7.",
      "7.0",
      "07",
      "I think it's 7?",
      "2^3 - 1",
      "2³−1",
      "７",
      "it took me seven",
      "seven goes",
      "7 (3+1+3)",
    ],
    wrong: ["8", "six", "70", "-7", "7.5", "17 moves", "it took me eight"],
    needsNumber: [
      "sevn",
      "sieben",
      "VII",
      "3 + 1 + 3",
      "7 or 8",
      "not 7",
      "more than 7",
      "<7",
      "lots",
      "?",
      "14 halved",
      "seven or eight",
      "not seven",
      "7 (or 8)",
      "1 + (3+3)",
    ],
  },
  "1": {
    right: ["Only one", "one more disk", "disk 1, the smallest", "no. 1", "No 1", "#1", "№1"],
    wrong: ["two", "no. 2"],
    needsNumber: ["the smallest", "the big one"],
  },
  "63": {
    right: [
      "31+1+31=63",
      "63 = 31 + 1 + 31",
      "31 × 2 + 1 = 63 moves",
      "sixty-three",
      "Sixty three",
      "0b111111",
      "63 (31+1+31)",
      "63 moves, because 2 x 31 + 1",
    ],
    wrong: ["31+31=62", "sixty", "62 (31+31)"],
    needsNumber: ["31+1+31", "twice 31 and one", "one hundred", "63 = 64"],
  },
  "1111": {
    right: ["0b1111", "1111 in binary", "15 = 1111", "1111=15", "1111 = 8+4+2+1 = 15", "01111"],
    wrong: ["0b1110", "1110", "1110=15"],
    needsNumber: ["four ones"],
  },
  "1024": { right: ["1,024", "1 024 apples", "0b10000000000"], wrong: ["1,025"] },
  "-2.5": { right: ["−2.50", "x = -2.5"], wrong: ["2.5"], needsNumber: ["-2,5"] },
  "[1, 2]": { right: ["[1,2]"], unsure: ["1 2", "(1, 2)"] },
  "(1, 2)": { right: ["(1,2)", "(1, 2)."] },
  recursion: { right: ["It is Recursion!"], unsure: ["recurshun", "a loop"] },
};

for (const [answer, rulings] of Object.entries(GUESSES)) {
  test(`guesses at ${answer}`, () => {
    for (const [ruling, guesses] of Object.entries(rulings)) {
      for (const guess of guesses) expect.soft(judge(guess, answer), guess).toBe(ruling);
    }
  });
}

test("other words for an answer are right, and no others", () => {
  const ruling = (guess: string): GuessResult => judge(guess, "1", ["smallest"]);
  for (const guess of ["the smallest", "The smallest one.", "smallest disk", "1"])
    expect.soft(ruling(guess), guess).toBe("right");
  for (const guess of ["not the smallest", "the second smallest", "the biggest one"])
    expect.soft(ruling(guess), guess).toBe("needsNumber");
});

// Reads a guess as a child types it. Only a guess that has been understood is ever called wrong.

import { readWhole } from "../tower/numbers";

/** The last three say why a guess could not be judged. The question's form has a sentence for each. */
export type GuessResult = "right" | "wrong" | "needsNumber" | "needsLetter" | "unsure";

const wordsIn = (text: string): string[] => text.split(" ");

/** Words round an answer that do not change it. */
const FILLER = new Set(
  wordsIn(
    "i think guess maybe it its it's is be will would takes needs says the answer only just exactly in on at " +
      "number letter move moves step steps later disk disks disc discs peg more extra binary " +
      "took take me did got need needed was",
  ),
);
/** Words that make a guess mean something other than the number in it. */
const MODIFIERS = new Set(
  wordsIn("not no isn't than over under twice double half times plus minus squared hundred thousand million"),
);
const SMALL = wordsIn(
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
    "seventeen eighteen nineteen",
);
const TENS = wordsIn("twenty thirty forty fifty sixty seventy eighty ninety");
/** As in "no. 1". */
const NUMBER_SIGN = /\b(no|nr|num)\.? ?(?=\d)/;
/** As in "63 (31 + 1 + 31)". */
const WORKING_AFTER = /([\p{L}\d]),? \(\d+ ?[-+*×x/^][-+*×x/^=\d ]+$/u;
const REASON = /,? because .*/;

/** `synonyms` are other words for the answer, such as "smallest" for disk 1. */
export function judge(guess: string, expected: string, synonyms: string[] = []): GuessResult {
  const [typed, answer] = [normalise(guess).replace(REASON, ""), normalise(expected)];
  if (synonyms.some((synonym) => judgeText(typed.replace(/ one$/, ""), normalise(synonym)) === "right")) return "right";
  if (typed.replace(/\s/g, "") === answer.replace(/\s/g, "")) return "right";
  const number = readNumber(answer);
  return number === null ? judgeText(typed, answer) : judgeNumber(typed, number);
}

function normalise(text: string): string {
  // NFKC alone would read 2³ as 23.
  const powers = text.replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹]+/g, "^$&");
  const folded = powers.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/[−–]/g, "-");
  return folded.replace(/^[\s"'“(]+|[\s"'”).!?]+$/g, "");
}

function judgeText(typed: string, answer: string): GuessResult {
  const wanted = words(answer);
  const said = words(typed).filter((word) => wanted.includes(word) || !FILLER.has(word));
  // In an answer such as `[1, 2]`, the signs matter.
  if (wanted.join(" ") === answer && said.join(" ") === answer) return "right";
  const isLetter = (text: string): boolean => /^\p{L}$/u.test(text);
  if (!isLetter(answer)) return "unsure";
  return isLetter(said.join(" ")) ? "wrong" : "needsLetter";
}

function judgeNumber(typed: string, answer: string): GuessResult {
  // In working such as `31 + 1 + 31 = 63`, the guess is any side that is one number.
  const sides = typed.replace(WORKING_AFTER, "$1").replace(NUMBER_SIGN, "number ").split("=");
  const readings = sides.flatMap((side) => readAmongWords(side) ?? []);
  const values = readings.map((it) => it.values);
  if (!values.flat().includes(answer)) return readings.at(-1)?.isCertain ? "wrong" : "needsNumber";
  // `1111 = 15` gives one number twice, and `63 = 64` gives two.
  const isSame = (value: string): boolean =>
    value === answer || isBinaryFor(value, answer) || isBinaryFor(answer, value);
  return values.every((side) => side.some(isSame)) ? "right" : "needsNumber";
}

function isBinaryFor(bits: string, value: string): boolean {
  return /^[01]+$/.test(bits) && String(BigInt(`0b${bits}`)) === value;
}

interface Reading {
  /** What the number may mean. */
  values: string[];
  /** False if there are words round it that may change its meaning. */
  isCertain: boolean;
}

function readAmongWords(text: string): Reading | null {
  const [, before = "", digits, after = ""] = /^(\D*?)(-?\d(?:.*\d)?)(\D*)$/.exec(text) ?? [];
  if (digits === undefined) return readSpelledAmongWords(words(text));
  const others = words(`${before} ${after}`);
  if (others.some((word) => MODIFIERS.has(word)) || /[<>]/.test(before)) return null;
  const isCertain = others.every((word) => FILLER.has(word));
  // Accept both readings: a question about binary expects the digits, and any other expects their value.
  const bits = /^0b([01]+)$/.exec(digits)?.[1] ?? (others.includes("binary") && /^[01]+$/.test(digits) ? digits : null);
  if (bits !== null) return { values: [String(BigInt(bits)), String(BigInt(`0b${bits}`))], isCertain };
  const value = readNumber(digits);
  return value === null ? null : { values: [value], isCertain };
}

function readSpelledAmongWords(all: string[]): Reading | null {
  const isNumber = (word: string): boolean => SMALL.includes(word) || TENS.includes(word);
  const value = readSpelled(all.filter(isNumber));
  const isCertain = all.every((word) => isNumber(word) || FILLER.has(word));
  // In a phrase such as "the big one", "one" is not a number.
  if (value === null || all.some((word) => MODIFIERS.has(word)) || (value === 1 && !isCertain)) return null;
  return { values: [String(value)], isCertain };
}

/** A whole number or a decimal, written in one standard way. */
function readNumber(text: string): string | null {
  const whole = readWhole(text);
  if (whole !== null) return String(whole);
  return /^-?\d+(\.\d+)?$/.test(text) ? String(Number(text)) : null;
}

/** A number below a hundred, in English words. */
function readSpelled([first = "", second, ...rest]: string[]): number | null {
  if (SMALL.includes(first) && second === undefined) return SMALL.indexOf(first);
  const units = SMALL.indexOf(second ?? "zero");
  return TENS.includes(first) && units >= 0 && units < 10 && !rest.length
    ? 20 + 10 * TENS.indexOf(first) + units
    : null;
}

function words(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+(?:'\p{L}+)?/gu) ?? [];
}

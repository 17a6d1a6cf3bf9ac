// Reads and writes the very large numbers of a tower of 64 disks, exactly.

import { counted } from "../format";

/** A year of 365.25 days. */
const YEAR = 31_557_600n;

const UNITS = [
  ["year", YEAR],
  ["day", 86_400n],
  ["hour", 3_600n],
  ["minute", 60n],
  ["second", 1n],
] as const;

/** Writes `seconds` as years, days, hours, minutes and seconds, with nothing rounded. */
export function duration(seconds: bigint): string {
  const parts: string[] = [];
  let left = seconds;
  for (const [unit, length] of UNITS) {
    if (left >= length) parts.push(counted(left / length, unit));
    left %= length;
  }
  return parts.join(", ") || counted(0, "second");
}

export function nearestYears(seconds: bigint): bigint {
  return (seconds + YEAR / 2n) / YEAR;
}

/** A whole number as people type one: `1000000`, `1,000,000`, `1 000 000`, `1.000.000`, `2^20` or `2**20 - 1`. */
export function readWhole(typed: string): bigint | null {
  const text = typed.trim();
  if (/^(\d+|\d{1,3}([\s,.'’_]\d{3})+)$/.test(text)) return BigInt(text.replace(/\D/g, ""));
  const power = /^(\d{1,3})(?:\^|\*\*)(\d{1,3})([+-]\d+)?$/.exec(text.replace(/\s/g, "").replace("−", "-"));
  if (!power) return null;
  const [, base = "", exponent = "", offset = "0"] = power;
  const value = BigInt(base) ** BigInt(exponent) + BigInt(offset);
  return value < 0n ? null : value;
}

/**
 * The moves at which a slider stops, from 0 to the last. Each doubling gets the same share of it:
 * on an even scale the first notch would already be a billion years in.
 */
export function sliderStops(disks: number): bigint[] {
  // A prime, so that the stops between two doublings have varied binary digits.
  const notches = 13n;
  const stops = new Set([0n]);
  for (let power = 1n; power < 2n ** BigInt(disks); power *= 2n) {
    for (let notch = 0n; notch < notches; notch++) stops.add(power + (power * notch) / notches);
  }
  return [...stops.add(2n ** BigInt(disks) - 1n)];
}

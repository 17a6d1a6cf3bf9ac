// Counts and times, as the pages write them.

const dateTime = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** `1 move`, `1,024 moves`. */
export function counted(count: bigint | number, noun: string): string {
  return `${grouped(count)} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

export function grouped(count: bigint | number): string {
  return count.toLocaleString("en-GB");
}

export function shortTime(time: string | number): string {
  return dateTime.format(new Date(time));
}

// Counts and times, as the pages write them.

const day = new Intl.DateTimeFormat("en-GB", { weekday: "short", day: "numeric", month: "short" });
const timeOfDay = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

/** `1 move`, `1,024 moves`. */
export function counted(count: bigint | number, noun: string): string {
  return `${grouped(count)} ${noun}${BigInt(count) === 1n ? "" : "s"}`;
}

export function grouped(count: bigint | number): string {
  return count.toLocaleString("en-GB");
}

/** `Fri 8 Jan, 15:30`, as the server writes it. */
export function shortTime(time: string | number): string {
  const date = new Date(time);
  return `${day.format(date).replace(",", "")}, ${timeOfDay.format(date)}`;
}

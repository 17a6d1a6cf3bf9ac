// A new class starts in the time zone of its teacher's computer.

import { orElse } from "../fallible";

export function chooseOwnTimeZone(): void {
  const menu = document.querySelector<HTMLSelectElement>("select[data-own-zone]");
  if (!menu) return;
  // Browsers and servers spell some zones differently, such as Calcutta and Kolkata.
  const spelling = (timeZone?: string) =>
    orElse(null, () => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone);
  const own = spelling();
  const zones = [...menu.options].map((option) => option.value);
  menu.value = zones.find((zone) => zone === own) ?? zones.find((zone) => spelling(zone) === own) ?? "UTC";
}

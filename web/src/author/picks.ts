// The library's form that copies the ticked results into one unit.

import { find } from "../dom";
import { counted } from "../format";
import { tabStore } from "../storage";
import { bringIn, work } from "./imports";

const boxes = (): HTMLInputElement[] => [...document.querySelectorAll<HTMLInputElement>("[name=pick]")];
const ticks = (): HTMLInputElement[] => boxes().filter(({ checked }) => checked);

export function watchPicks(): void {
  if (!document.querySelector("#search")) return;
  addEventListener("pageshow", restore);
  addEventListener("change", update);
  document.addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (form.id !== "picks") return;
    event.preventDefault();
    void work(async () => {
      const items = ticks().map(({ value }) => value);
      await bringIn("/library/copies", { ...Object.fromEntries(new FormData(form)), items });
      // A second press must not copy them again.
      for (const tick of ticks()) tick.checked = false;
      form.reset();
      update();
    });
  });
}

/** Ticks last as long as the tab. The server lists those that the address names. */
function restore(): void {
  const kept = tabStore.get<string[]>("picks");
  const address = new URL(location.href);
  const known = [...boxes().map(({ value }) => value), ...address.searchParams.getAll("pick")];
  const unlisted = kept?.filter((key) => !known.includes(key)) ?? [];
  for (const key of unlisted) address.searchParams.append("pick", key);
  if (unlisted.length) {
    location.replace(address);
    return;
  }
  if (kept) for (const box of boxes()) box.checked = kept.includes(box.value);
  update();
}

function update(): void {
  const form = document.querySelector("#picks");
  if (!form) return;
  const keys = ticks().map(({ value }) => value);
  const count = keys.length;
  tabStore.set("picks", keys);
  form.classList.toggle("has-ticks", count > 0);
  find("[data-count]", form).textContent = count ? `${counted(count, "item")} ticked.` : "Tick what you want.";
  const title = find<HTMLInputElement>("[name=title]", form);
  title.disabled = find<HTMLSelectElement>("select", form).value !== "";
  title.closest("label")?.toggleAttribute("hidden", title.disabled);
}

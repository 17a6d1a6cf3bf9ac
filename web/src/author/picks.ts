// The library's form that copies the ticked results into one unit.

import { find } from "../dom";
import { counted } from "../format";
import { bringIn, work } from "./imports";

const ticks = (): HTMLInputElement[] => [...document.querySelectorAll<HTMLInputElement>("[name=pick]:checked")];

export function watchPicks(): void {
  // The browser restores ticks after Back, once the page has loaded.
  for (const event of ["change", "pageshow"]) addEventListener(event, update);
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

function update(): void {
  const form = document.querySelector("#picks");
  if (!form) return;
  const count = ticks().length;
  form.classList.toggle("has-ticks", count > 0);
  find("[data-count]", form).textContent = count ? `${counted(count, "item")} ticked.` : "Tick what you want.";
  const title = find<HTMLInputElement>("[name=title]", form);
  title.disabled = find<HTMLSelectElement>("select", form).value !== "";
  title.closest("label")?.toggleAttribute("hidden", title.disabled);
}

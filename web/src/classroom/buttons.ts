// Buttons that act within the page: `data-tick` ticks or clears a list, and `data-print` prints.

export function watchButtons(): void {
  // A task's files cannot be unfolded on paper.
  addEventListener("beforeprint", () => {
    for (const file of document.querySelectorAll<HTMLDetailsElement>("details.file")) file.open = true;
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    // eslint-disable-next-line baseline/use-baseline -- Only Firefox for Android was late.
    if (target.closest("[data-print]")) print();
    const button = target.closest<HTMLElement>("[data-tick]");
    for (const box of button?.closest("[data-ticks]")?.querySelectorAll("input") ?? []) {
      box.checked = button?.dataset.tick === "all";
    }
  });
}

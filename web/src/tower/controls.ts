// Small parts that the towers share: the size chooser, and buttons that keep the focus.

import { button, el } from "../dom";

/** The most disks that can be played or watched. */
export const MAX_DISKS = 8;

export function diskOptions(most: number, chosen: number | null): HTMLElement[] {
  return Array.from({ length: most }, (_, index) => el("option", { selected: index + 1 === chosen }, index + 1));
}

export function sizeChooser(disks: number, most: number, choose: (disks: number) => void): HTMLLabelElement {
  const select = el("select", { onchange: (): void => choose(Number(select.value)) }, ...diskOptions(most, disks));
  return el("label", { class: "tower-choice" }, "Disks", select);
}

/** A button that does nothing while `setEnabled` has it switched off. */
export function control(label: string, act: () => unknown, style = ""): HTMLButtonElement {
  const made = button(label, () => made.getAttribute("aria-disabled") !== "true" && act(), {
    class: `button small ${style}`,
  });
  return made;
}

/** Uses `aria-disabled`, because `disabled` would drop the keyboard's focus on the last Undo or Step. */
export function setEnabled(control: HTMLElement, isEnabled: boolean): void {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

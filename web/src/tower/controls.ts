// The menus with which the reader chooses a number of disks.

import { el } from "../dom";
import { upTo } from "./rules";

/** The most disks that can be played or watched. */
export const MAX_DISKS = 8;

export function diskOptions(most: number, chosen: number | null): HTMLElement[] {
  return upTo(most).map((disk) => el("option", { selected: disk === chosen }, disk));
}

export function sizeChooser(disks: number, most: number, choose: (disks: number) => void): HTMLLabelElement {
  const select = el("select", { onchange: (): void => choose(Number(select.value)) }, ...diskOptions(most, disks));
  return el("label", { class: "tower-choice" }, "Disks", select);
}

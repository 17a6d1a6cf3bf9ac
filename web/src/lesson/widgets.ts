// Draws what a lesson embeds with `::name option=value`. The server checks the options against widgets.json.

import { AnyMove } from "../tower/any-move";
import { mountBests } from "../tower/bests";
import { towerFigure } from "../tower/picture";
import { Play } from "../tower/play";
import { Watch } from "../tower/watch";
import type allowed from "./widgets.json";

type Name = keyof typeof allowed;
type Options<Widget extends Name> = Partial<Record<keyof (typeof allowed)[Widget], string>>;

const WIDGETS: { [Widget in Name]: (root: HTMLElement, options: Options<Widget>) => unknown } = {
  tower: (root, { disks = "4", resize, rule }) =>
    new Play(panel(root), { disks: Number(disks), canResize: resize === "yes", showsRule: rule === "yes" }),
  "tower-at": (root, { disks = "64", resize, follow }) =>
    new AnyMove(panel(root), { disks: Number(disks), canResize: resize === "yes", follows: Number(follow) || null }),
  "tower-bests": (root) => mountBests(panel(root)),
  "tower-picture": (root, { pegs = "AAA", disk, move, caption = "" }) => {
    const data = { pegs, disk: Number(disk) || null, move: move ? { from: move.charAt(0), to: move.charAt(1) } : null };
    root.replaceChildren(towerFigure(caption, data));
  },
  "tower-watch": (root, { disks = "4", resize, parts }) =>
    new Watch(panel(root), { disks: Number(disks), canResize: resize === "yes", showsParts: parts === "yes" }),
};

function panel(root: HTMLElement): HTMLElement {
  root.classList.add("card", "stack", "tower");
  root.setAttribute("role", "group");
  return root;
}

export function mountWidget(root: HTMLElement): void {
  WIDGETS[root.dataset.widget as Name](root, JSON.parse(root.dataset.options ?? "{}"));
}

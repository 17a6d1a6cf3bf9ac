// The zoom buttons and the bin. Blockly's own lie on top of the blocks, so these stand in a row below them.

import * as Blockly from "blockly/core";
import { el, quietButton } from "../../dom";

export function scrollToStart(workspace: Blockly.WorkspaceSvg): void {
  const { left, top } = workspace.getBlocksBoundingBox();
  workspace.scroll(16 - left * workspace.scale, 16 - top * workspace.scale);
}

export function controls(workspace: Blockly.WorkspaceSvg): HTMLElement {
  const control = (sign: string, label: string, use: () => void): HTMLElement =>
    quietButton(sign, use, { "aria-label": label, title: label });
  const firstScale = workspace.scale;
  const showAll = (): void => {
    workspace.zoomToFit();
    workspace.setScale(Math.min(workspace.scale, firstScale));
    scrollToStart(workspace);
  };
  const bin = el("span", { class: "blocks-bin" }, "Drop here to delete");
  const { DELETE_AREA, DRAG_TARGET } = Blockly.ComponentManager.Capability;
  workspace
    .getComponentManager()
    .addComponent({ component: new Bin(bin), weight: 1, capabilities: [DELETE_AREA, DRAG_TARGET] });
  return el(
    "div",
    { class: "blocks-controls" },
    control("−", "Zoom out", () => workspace.zoomCenter(-1)),
    control("+", "Zoom in", () => workspace.zoomCenter(1)),
    control("Fit", "Fit all the blocks", showAll),
    bin,
  );
}

class Bin extends Blockly.DeleteArea {
  override id = "bin";

  constructor(private readonly element: HTMLElement) {
    super();
  }

  override getClientRect(): Blockly.utils.Rect {
    const { top, bottom, left, right } = this.element.getBoundingClientRect();
    return new Blockly.utils.Rect(top, bottom, left, right);
  }

  override onDragOver(): void {
    this.element.classList.toggle("is-open", this.wouldDelete_);
  }

  override onDragExit(): void {
    this.element.classList.remove("is-open");
  }

  override onDrop(): void {
    this.onDragExit();
  }
}

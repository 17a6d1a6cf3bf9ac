// Keeps Blockly's drawer a valid list for screen readers.

import type * as Blockly from "blockly/core";

/** Blockly leaves these on the parts that it turns into options, where they name missing sockets or are not allowed. */
const LEFT_OVER = ["aria-owns", "aria-expanded"];

export function tidyDrawer(workspace: Blockly.WorkspaceSvg): void {
  const list = workspace.getFlyout()?.getWorkspace().getCanvas();
  if (!list) return;
  new MutationObserver(() => {
    // Nothing can be plugged into a block while it is in the drawer.
    for (const socket of list.querySelectorAll("[role=figure].blocklyHighlightedConnectionPath")) {
      socket.setAttribute("aria-hidden", "true");
    }
    for (const option of list.querySelectorAll("[role=option]")) {
      for (const name of LEFT_OVER) option.removeAttribute(name);
    }
  }).observe(list, { subtree: true, childList: true, attributeFilter: ["role", ...LEFT_OVER] });
}

// Corrects what Blockly tells screen readers.

import type * as Blockly from "blockly/core";

/** Blockly leaves these attributes on `option` elements, where they name missing sockets or are not allowed. */
const LEFT_OVER = ["aria-owns", "aria-expanded"];

/** Gives an accessible name to the input box that opens over a number or a text. */
export function labelFieldEditors(): void {
  addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLInputElement && target.matches(".blocklyHtmlInput")) {
      target.setAttribute("aria-label", target.inputMode === "decimal" ? "Number" : "Text");
    }
  });
}

/** Keeps the flyout a valid list. */
export function fixFlyoutRoles(workspace: Blockly.WorkspaceSvg): void {
  const list = workspace.getFlyout()?.getWorkspace().getCanvas();
  if (!list) return;
  new MutationObserver(() => {
    // Nothing can be plugged into a block while it is in the flyout.
    for (const socket of list.querySelectorAll("[role=figure].blocklyHighlightedConnectionPath")) {
      socket.setAttribute("aria-hidden", "true");
    }
    for (const option of list.querySelectorAll("[role=option]")) {
      for (const name of LEFT_OVER) option.removeAttribute(name);
    }
  }).observe(list, { subtree: true, childList: true, attributeFilter: ["role", ...LEFT_OVER] });
}

// The blocks editor. Its source is Blockly's JSON; the server alone turns that into Python.

import * as Blockly from "blockly/core";
import "blockly/blocks";
import { el, hasTouchScreen } from "../../dom";
import type { BaseEditor, EditorOptions, Mark, SourceLocation } from "../editor";
import { fixFlyoutRoles, labelFieldEditors } from "./aria";
import { controls, scrollToStart } from "./controls";
import { draggingPlugins } from "./dragging";
import { defineNumberBlock, parseExactly } from "./number-field";
import { setWords, theme, toolbox, variableBlocks } from "./toolbox";

/** Below this width in pixels, the toolbox goes along the top. */
const NARROW = 560;
/** The starting zoom fits a block this wide, a question with its variable, beside the toolbox. */
const LONG_BLOCK = 620;
const TOOLBOX_ROOM = 140;

setWords();
defineNumberBlock();
labelFieldEditors();
// Blockly's default snap radius is less than a block's height, which is too small for a finger.
Blockly.config.snapRadius = 48;
Blockly.config.connectingSnapRadius = 68;
Blockly.FlyoutButton.TEXT_MARGIN_X = 12;
Blockly.FlyoutButton.TEXT_MARGIN_Y = 12;

export function create(host: HTMLElement, options: EditorOptions): BaseEditor {
  const workspace = inject(host);
  const save = (): string => JSON.stringify(Blockly.serialization.workspaces.save(workspace));
  let marked: Blockly.BlockSvg | null = null;

  function mark(where: SourceLocation | null, kind: Mark = "error"): void {
    if (marked && !marked.isDeadOrDying()) {
      marked.removeClass("block-error");
      marked.removeClass("block-current");
      marked.setWarningText(null);
    }
    marked = where?.block ? workspace.getBlockById(where.block) : null;
    if (marked?.isShadow()) marked = marked.getParent();
    if (!marked) return;
    marked.addClass(`block-${kind}`);
    if (kind === "error") marked.setWarningText("Look at this block. The message under the blocks says why.");
    workspace.scrollBoundsIntoView(marked.getBoundingRectangleWithoutChildren(), 24);
  }

  let latest = save();

  function noticeEdit(): void {
    const source = save();
    if (source === latest) return;
    latest = source;
    mark(null);
    options.onEdit(source);
  }
  workspace.addChangeListener((event) => {
    if (!workspace.isDragging() && (!event.isUiEvent || event.type === Blockly.Events.BLOCK_DRAG)) noticeEdit();
  });

  return {
    source() {
      // Blockly reports changes a moment late, and a late report would clear the mark of the run that follows.
      noticeEdit();
      return latest;
    },
    load(source) {
      load(workspace, source, false);
      workspace.clearUndo();
      latest = save();
    },
    replace(source) {
      load(workspace, source, true);
      noticeEdit();
    },
    undo: () => workspace.undo(false),
    redo: () => workspace.undo(true),
    mark,
    goTo(where) {
      host.scrollIntoView({ block: "nearest" });
      mark(where);
    },
  };
}

function inject(host: HTMLElement): Blockly.WorkspaceSvg {
  const area = el("div", { class: "blocks-area" });
  host.append(area);
  const narrow = host.clientWidth < NARROW;
  const leastScale = hasTouchScreen() ? 0.7 : 0.58;
  const startScale = Math.min(0.85, Math.max(leastScale, (host.clientWidth - TOOLBOX_ROOM) / LONG_BLOCK));
  const workspace = Blockly.inject(area, {
    toolbox,
    theme,
    renderer: "zelos",
    plugins: draggingPlugins,
    media: new URL("blockly/", import.meta.url).href,
    horizontalLayout: narrow,
    sounds: false,
    comments: false,
    collapse: false,
    trashcan: false,
    modalInputs: false,
    grid: { spacing: 32, length: 3 },
    // The wheel is left to the page, so that a long lesson scrolls past its blocks.
    move: { scrollbars: true, drag: true, wheel: false },
    zoom: { controls: false, pinch: true, startScale, minScale: 0.4, maxScale: 1.5 },
  });
  host.append(controls(workspace));
  workspace.registerToolboxCategoryCallback("VARIABLE", variableBlocks);
  fixFlyoutRoles(workspace);
  deferUndo(workspace);
  new ResizeObserver(() => Blockly.svgResize(workspace)).observe(area);
  return workspace;
}

/**
 * Blockly records an edit just after the next frame, so undo and redo wait as long. On a slow computer they could
 * come first, and undoing a drop that is half recorded deletes every block below it.
 */
function deferUndo(workspace: Blockly.WorkspaceSvg): void {
  const undo = workspace.undo.bind(workspace);
  workspace.undo = async (redo?: boolean): Promise<void> => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (workspace.isDragging()) return;
    undo(redo);
    Blockly.renderManagement.triggerQueuedRenders(workspace);
  };
}

function load(workspace: Blockly.WorkspaceSvg, source: string, recordUndo: boolean): void {
  // Try the source on a spare workspace first, because a load that fails leaves the workspace empty.
  withSpareWorkspace(source, () => {});
  Blockly.serialization.workspaces.load(parseExactly(source), workspace, { recordUndo });
  Blockly.renderManagement.triggerQueuedRenders(workspace);
  scrollToStart(workspace);
}

/** Loads a program into a hidden workspace while `use` runs. Throws if it cannot be loaded. */
export function withSpareWorkspace<Result>(source: string, use: (workspace: Blockly.Workspace) => Result): Result {
  const spare = new Blockly.Workspace();
  const recordsUndo = Blockly.Events.getRecordUndo();
  Blockly.Events.disable();
  try {
    Blockly.serialization.workspaces.load(parseExactly(source), spare);
    return use(spare);
  } finally {
    spare.dispose();
    Blockly.Events.enable();
    Blockly.Events.setGroup(false);
    Blockly.Events.setRecordUndo(recordsUndo);
  }
}

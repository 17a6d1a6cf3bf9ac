// Drags blocks as a child expects: into the socket under the finger, and along a flyout (Blockly's name for a
// toolbox drawer) that is too long to fit.

import * as Blockly from "blockly/core";
import { chooseSocket, type Target, targetsFor } from "./sockets";

const { Coordinate, svgMath } = Blockly.utils;

type Point = Blockly.utils.Coordinate;
type DragEvent = PointerEvent | KeyboardEvent | undefined;

/** While a block is dragged by a pointer, the one socket that its plug may go into, if any. */
let snap: { plug: Blockly.Connection; socket: Blockly.Connection | null } | null = null;

class SnapChecker extends Blockly.ConnectionChecker {
  override doDragChecks(moving: Blockly.RenderedConnection, still: Blockly.RenderedConnection, reach: number): boolean {
    if (snap?.socket) return still === snap.socket && super.doDragChecks(moving, still, Infinity);
    return moving !== snap?.plug && super.doDragChecks(moving, still, reach);
  }
}

class SnappingDragger extends Blockly.dragging.Dragger {
  private targets: Target[] | null = null;

  override onDrag(event: DragEvent, delta: Point): void {
    const block = this.draggable;
    if (event instanceof PointerEvent && block instanceof Blockly.BlockSvg) this.chooseTarget(block, event, delta);
    super.onDrag(event, delta);
  }

  private chooseTarget(block: Blockly.BlockSvg, event: PointerEvent, delta: Point): void {
    const plug = block.outputConnection ?? block.previousConnection;
    if (!plug) return;
    // Blockly keeps its current socket, and the gap that it opened there, until a drag step finds no socket at all.
    const releaseSocket = (): void => {
      snap = { plug, socket: null };
      super.onDrag(event, delta);
      Blockly.renderManagement.triggerQueuedRenders(block.workspace);
    };
    if (!this.targets) {
      releaseSocket();
      this.targets = targetsFor(block, plug);
    }
    const corner = Coordinate.sum(this.startLoc, this.pixelsToWorkspaceUnits(delta));
    const pointer = svgMath.screenToWsCoordinates(block.workspace, new Coordinate(event.clientX, event.clientY));
    const socket = chooseSocket(this.targets, Coordinate.sum(corner, plug.getOffsetInBlock()), pointer);
    if (socket !== snap?.socket) releaseSocket();
    snap = { plug, socket };
  }

  override onDragEnd(event?: DragEvent): void {
    snap = null;
    super.onDragEnd(event);
  }

  override onDragRevert(event?: DragEvent): void {
    snap = null;
    super.onDragRevert(event);
  }
}

/** A drag that sets off along a flyout at the top scrolls it, until the finger leaves the flyout. */
class SwipingDragger extends SnappingDragger {
  private swipe: { flyout: Blockly.WorkspaceSvg; from: number; distance: number | null } | null = null;
  /** How far the block was carried along with its flyout, before it was picked up. */
  private swiped = 0;

  override onDragStart(event?: DragEvent): Blockly.IDraggable {
    const flyout = this.draggable.workspace;
    const { viewWidth, scrollWidth } = flyout.getMetrics();
    const canSwipe = flyout.isFlyout && flyout.horizontalLayout && scrollWidth > viewWidth;
    if (!canSwipe || !(event instanceof PointerEvent)) return super.onDragStart(event);
    this.swipe = { flyout, from: flyout.scrollX, distance: null };
    return this.draggable;
  }

  override onDrag(event: DragEvent, delta: Point): void {
    const { swipe } = this;
    if (swipe && event instanceof PointerEvent) {
      const isSideways = swipe.distance !== null || Math.abs(delta.x) > Math.abs(delta.y);
      if (isSideways && event.clientY < swipe.flyout.getParentSvg().getBoundingClientRect().bottom) {
        swipe.flyout.scroll(swipe.from + delta.x, swipe.flyout.scrollY);
        swipe.distance = swipe.flyout.scrollX - swipe.from;
        return;
      }
      this.swiped = swipe.distance ?? 0;
      this.swipe = null;
      super.onDragStart(event);
    }
    super.onDrag(event, new Coordinate(delta.x - this.swiped, delta.y));
  }

  override onDragEnd(event?: DragEvent): void {
    if (!this.swipe) super.onDragEnd(event);
  }

  override onDragRevert(event?: DragEvent): void {
    if (!this.swipe) super.onDragRevert(event);
  }
}

export const draggingPlugins = { blockDragger: SwipingDragger, connectionChecker: SnapChecker };

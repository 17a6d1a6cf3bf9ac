// Drags blocks as a child expects: into the socket under the finger, and along a drawer that is too long to fit.

import * as Blockly from "blockly/core";
import { socketFor } from "./sockets";

type Point = Blockly.utils.Coordinate;
type DragEvent = PointerEvent | KeyboardEvent | undefined;

/** While a value block is dragged by a pointer, the one socket that it may go into, if any. */
let aim: { socket: Blockly.Connection | null } | null = null;

class AimedChecker extends Blockly.ConnectionChecker {
  override doDragChecks(moving: Blockly.RenderedConnection, still: Blockly.RenderedConnection, reach: number): boolean {
    if (aim?.socket) return still === aim.socket && super.doDragChecks(moving, still, Infinity);
    return !(aim && moving.type === Blockly.ConnectionType.OUTPUT_VALUE) && super.doDragChecks(moving, still, reach);
  }
}

class AimingDragger extends Blockly.dragging.Dragger {
  override onDrag(event: DragEvent, delta: Point): void {
    const block = this.draggable;
    if (event instanceof PointerEvent && block instanceof Blockly.BlockSvg && block.outputConnection) {
      const pointer = new Blockly.utils.Coordinate(event.clientX, event.clientY);
      const corner = Blockly.utils.Coordinate.sum(this.startLoc, this.pixelsToWorkspaceUnits(delta));
      const socket = socketFor(block, corner, Blockly.utils.svgMath.screenToWsCoordinates(block.workspace, pointer));
      if (socket !== aim?.socket) {
        // Blockly holds on to the socket that it has, unless it first finds none.
        aim = { socket: null };
        super.onDrag(event, delta);
      }
      aim = { socket };
    }
    super.onDrag(event, delta);
  }

  override onDragEnd(event?: DragEvent): void {
    aim = null;
    super.onDragEnd(event);
  }

  override onDragRevert(event?: DragEvent): void {
    aim = null;
    super.onDragRevert(event);
  }
}

/** A drag that sets off along a drawer at the top scrolls it, until the finger leaves the drawer. */
class SwipingDragger extends AimingDragger {
  private swipe: { drawer: Blockly.WorkspaceSvg; from: number; distance: number | null } | null = null;
  /** How far the block was carried along with its drawer, before it was picked up. */
  private swiped = 0;

  override onDragStart(event?: DragEvent): Blockly.IDraggable {
    const drawer = this.draggable.workspace;
    const { viewWidth, scrollWidth } = drawer.getMetrics();
    const canSwipe = drawer.isFlyout && drawer.horizontalLayout && scrollWidth > viewWidth;
    if (!canSwipe || !(event instanceof PointerEvent)) return super.onDragStart(event);
    this.swipe = { drawer, from: drawer.scrollX, distance: null };
    return this.draggable;
  }

  override onDrag(event: DragEvent, delta: Point): void {
    const { swipe } = this;
    if (swipe && event instanceof PointerEvent) {
      const isSideways = swipe.distance !== null || Math.abs(delta.x) > Math.abs(delta.y);
      if (isSideways && event.clientY < swipe.drawer.getParentSvg().getBoundingClientRect().bottom) {
        swipe.drawer.scroll(swipe.from + delta.x, swipe.drawer.scrollY);
        swipe.distance = swipe.drawer.scrollX - swipe.from;
        return;
      }
      this.swiped = swipe.distance ?? 0;
      this.swipe = null;
      super.onDragStart(event);
    }
    super.onDrag(event, new Blockly.utils.Coordinate(delta.x - this.swiped, delta.y));
  }

  override onDragEnd(event?: DragEvent): void {
    if (!this.swipe) super.onDragEnd(event);
  }

  override onDragRevert(event?: DragEvent): void {
    if (!this.swipe) super.onDragRevert(event);
  }
}

export const draggingPlugins = { blockDragger: SwipingDragger, connectionChecker: AimedChecker };

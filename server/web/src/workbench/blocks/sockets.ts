// Chooses the socket for a dragged value block.
//
// Blockly takes the one nearest to the block's left tip. But a sum's own socket lies a few pixels
// left of its first number's, so a block that is held over that number would throw the sum out.

import * as Blockly from "blockly/core";

type Point = Blockly.utils.Coordinate;
type Socket = Blockly.RenderedConnection;

/** The size of an empty socket, in the workspace's units. */
const EMPTY = { width: 48, height: 32 };
/** A miss by the finger counts for this many times a miss by the tip, as the finger is seldom far out. */
const FINGER_WEIGHT = 2;

/** `corner` is where the block's top left now is. */
export function socketFor(block: Blockly.BlockSvg, corner: Point, pointer: Point): Socket | null {
  const plug = block.outputConnection;
  if (!plug) return null;
  const tip = Blockly.utils.Coordinate.sum(corner, plug.getOffsetInBlock());
  const miss = (socket: Socket): number =>
    Math.min(FINGER_WEIGHT * distanceTo(outline(socket), pointer), Math.hypot(socket.x - tip.x, socket.y - tip.y));

  const others = block.workspace.getAllBlocks().filter((other) => other.getRootBlock() !== block);
  const inReach = others
    .flatMap(socketsOf)
    .filter((socket) => isInnermost(socket) && block.workspace.connectionChecker.canConnect(plug, socket, false))
    .filter((socket) => miss(socket) <= Blockly.config.snapRadius);
  return inReach.sort((a, b) => miss(a) - miss(b))[0] ?? null;
}

function socketsOf(block: Blockly.Block): Socket[] {
  const inputs = block.inputList.filter((input) => input.type === Blockly.inputs.inputTypes.VALUE);
  return inputs.map((input) => input.connection as Socket);
}

function isInnermost(socket: Socket): boolean {
  const filling = socket.targetBlock();
  return !filling || socketsOf(filling).length === 0;
}

function outline(socket: Socket): Blockly.utils.Rect {
  const { x, y } = socket;
  const empty = new Blockly.utils.Rect(y - EMPTY.height / 2, y + EMPTY.height / 2, x, x + EMPTY.width);
  return socket.targetBlock()?.getBoundingRectangle() ?? empty;
}

function distanceTo({ left, right, top, bottom }: Blockly.utils.Rect, { x, y }: Point): number {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

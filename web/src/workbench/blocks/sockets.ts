// Chooses the socket for a dragged block.

import * as Blockly from "blockly/core";

type Point = Blockly.utils.Coordinate;
type Socket = Blockly.RenderedConnection;

export interface Target {
  socket: Socket;
  at: Point;
  /** The area over which a value block can be held. Null for a connection between statements. */
  outline: Blockly.utils.Rect | null;
}

/** The size of an empty socket, in the workspace's units. */
const EMPTY = { width: 48, height: 32 };
/** Distance from the pointer weighs this many times more than distance from the block's tip. */
const FINGER_WEIGHT = 2;

/**
 * The sockets that a block may go into, at their positions when it is picked up. Blockly uses their current
 * positions, but a stack shifts to make room, which moves the socket that the child was aiming for.
 */
export function targetsFor(block: Blockly.BlockSvg, plug: Socket): Target[] {
  const { workspace } = block;
  return workspace
    .getAllBlocks()
    .filter((other) => other.getRootBlock() !== block)
    .flatMap(socketsOf)
    .filter((socket) => workspace.connectionChecker.canConnect(plug, socket, false))
    .filter((socket) => !isValue(socket) || isInnermost(socket))
    .map((socket) => ({
      socket,
      at: new Blockly.utils.Coordinate(socket.x, socket.y),
      outline: isValue(socket) ? outline(socket) : null,
    }));
}

/**
 * The socket under the pointer, or else the one nearest to the block's `tip`. Blockly uses only the tip, but the
 * socket that holds a sum lies just left of its first number's, so a drop on that number would replace the sum.
 */
export function chooseSocket(targets: Target[], tip: Point, pointer: Point): Socket | null {
  const miss = ({ at, outline }: Target): number =>
    Math.min(
      Blockly.utils.Coordinate.distance(at, tip),
      outline ? FINGER_WEIGHT * distanceTo(outline, pointer) : Infinity,
    );
  const inReach = targets.filter((target) => miss(target) <= Blockly.config.snapRadius);
  return inReach.sort((a, b) => miss(a) - miss(b))[0]?.socket ?? null;
}

const isValue = ({ type }: Socket): boolean => type === Blockly.ConnectionType.INPUT_VALUE;

function socketsOf(block: Blockly.Block): Socket[] {
  const sockets = [block.nextConnection, ...block.inputList.map((input) => input.connection)];
  return sockets.filter((socket) => socket instanceof Blockly.RenderedConnection);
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

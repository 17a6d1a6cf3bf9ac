// One go at a tower: the moves made, the moves undone, and whether the page has helped.

import { after, bestMove, fewestMoves, isSolved, type Move, type Position, reversed, start } from "./rules";

export interface SavedGame {
  disks: number;
  helped: boolean;
  made: Move[];
  undone: Move[];
}

export class Game {
  position: Position;

  constructor(
    readonly disks: number,
    /** Undoing does not clear this: a move that was shown has been seen. */
    public helped = false,
    readonly moves: Move[] = [],
    private undone: Move[] = [],
  ) {
    this.position = moves.reduce(after, start(disks));
  }

  save(): SavedGame {
    return { disks: this.disks, helped: this.helped, made: this.moves, undone: this.undone };
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  get isSolved(): boolean {
    return isSolved(this.position);
  }

  get isShortest(): boolean {
    return this.isSolved && BigInt(this.moves.length) === fewestMoves(this.disks);
  }

  play(move: Move): void {
    this.undone = [];
    this.make(move);
  }

  /** Plays one move of a shortest solution from the position on the board. */
  step(): Move | null {
    const move = bestMove(this.position);
    if (!move) return null;
    this.helped = true;
    this.play(move);
    return move;
  }

  /** Returns the move that takes the last one back. */
  undo(): Move | null {
    const last = this.moves.pop();
    if (!last) return null;
    this.undone.push(last);
    const back = reversed(last);
    this.position = after(this.position, back);
    return back;
  }

  redo(): Move | null {
    const move = this.undone.pop();
    if (move) this.make(move);
    return move ?? null;
  }

  private make(move: Move): void {
    this.moves.push(move);
    this.position = after(this.position, move);
  }
}

// What the form shows for each kind of exercise. A new kind fails the type check until it is here.

import type { Kind } from "../api-types";

export interface KindOfForm {
  /** Stands above the typed cases. */
  heading: string;
  help: string;
  /** A case is one call of a function, whose name the form asks for. */
  callsFunction?: true;
  /** A case is what is typed in, which may be nothing. What is printed or written is compared. */
  readsInput?: true;
  /** `player.py` judges each case, so the form has no cases to change and nothing to compare. */
  hasPlayer?: true;
  /** The less common fields are open from the start. */
  opensOptions?: true;
}

export const KINDS: Record<Kind, KindOfForm> = {
  function: { heading: "Call", help: "Type a call, and press Enter for the next.", callsFunction: true },
  program: { heading: "Typed in", help: "Put each answer to input() on a line of its own.", readsInput: true },
  script: {
    heading: "Lines to run",
    help: "Type a few lines, as at Python's prompt. Each must do what it does for you.",
    opensOptions: true,
  },
  game: {
    heading: "For the player",
    help: "A game's cases are the arguments of play. Change them under Files.",
    hasPlayer: true,
  },
};

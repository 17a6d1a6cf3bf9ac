// What the form shows for each kind of code exercise. A new kind fails the type check until it is here or in `questions.ts`.

import type { ExerciseForm, Kind } from "../api-types";
import { isQuestion, type Question } from "../workbench/editor";

export interface KindOfForm {
  /** Stands above the typed cases. */
  heading: string;
  help: string;
  /** A case is one call of a function, whose name the form asks for. */
  callsFunction?: true;
  /** A case is what is typed in, which may be nothing. What is printed or written is compared. */
  readsInput?: true;
  /** A case may be empty, and then stands for this. */
  blank?: string;
  /** `player.py` judges each case, so the form has no cases to change and nothing to compare. */
  hasPlayer?: true;
  /** The less common fields are open from the start. */
  opensOptions?: true;
}

const KINDS: Record<Exclude<Kind, Question> | "sql", KindOfForm> = {
  function: { heading: "Call", help: "Type a call, and press Enter for the next.", callsFunction: true },
  program: {
    heading: "Typed in",
    help: "Put each answer to input() on a line of its own.",
    readsInput: true,
    blank: "No input",
  },
  sql: {
    heading: "SQL that runs first",
    help: "Each test changes the data first, so that spelling out the result does not pass.",
    blank: "Nothing: the data as it is",
  },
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

export function kindOf({ kind, language }: ExerciseForm): KindOfForm {
  if (isQuestion(kind)) return { heading: "", help: "" };
  return KINDS[language === "sql" ? "sql" : kind];
}

// The tower to play: the board, its buttons, and what it says about each move.

import { control, el, fill, setEnabled } from "../dom";
import { counted } from "../format";
import { tabStore } from "../storage";
import { recordBest } from "./bests";
import type { Point } from "./board";
import { Game, type SavedGame } from "./game";
import { Panel } from "./panel";
import { PegInput } from "./peg-input";
import { savePng } from "./png";
import { legalMove, type Move, type Peg, topDisk } from "./rules";
import { describeMove, describeTurn, playing } from "./words";

export interface PlayOptions {
  disks: number;
  /** Offer the other sizes. */
  canResize: boolean;
  /** Say which disk moves next under the lesson's rule: disk 1 on every other move. */
  showsRule: boolean;
}

const MOVE_MS = 280;

export class Play extends Panel {
  /** The peg whose top disk is in the air. */
  held: Peg | null = null;
  private game: Game;
  /** The game's key in the tab's storage, for when the reader comes back to this page. */
  private readonly key: string;
  private readonly input = new PegInput(this);
  private readonly rule = el("p", { class: "tower-rule" });
  private readonly undo = control("Undo", () => this.takeBack());
  private readonly redo = control("Redo", () => this.byButton(() => this.game.redo()));
  private readonly step = control("Step", () => this.byButton(() => this.game.step()));

  constructor(
    private readonly root: HTMLElement,
    { disks, canResize, showsRule }: PlayOptions,
  ) {
    super("Solve", "");
    this.key = `tower:${location.pathname}#${root.id}:${disks}`;
    const saved = tabStore.get<SavedGame>(this.key);
    this.game = saved ? new Game(saved.disks, saved.helped, saved.made, saved.undone) : new Game(disks);
    const restart = control("Restart", () => this.begin(new Game(this.game.disks)));
    const save = control("Save as PNG", () => this.save(), "quiet");
    root.setAttribute("aria-label", canResize ? "Tower to play, any size" : `Tower to play, ${counted(disks, "disk")}`);
    fill(
      root,
      this.header(this.game.disks, canResize, (size) => this.begin(new Game(size))),
      showsRule && this.rule,
      this.backing,
      this.status,
      el(
        "div",
        { class: "row spread" },
        el("div", { class: "row tight" }, restart, this.undo, this.redo),
        el("div", { class: "row tight" }, this.step, this.play, save),
      ),
    );
    this.begin(this.game);
  }

  /** Picks up the peg's top disk, after putting back any other disk that is held. */
  pickUp(peg: Peg): void {
    this.stop();
    if (peg !== this.held) this.letGo();
    const disk = topDisk(this.game.position, peg);
    if (this.game.isSolved) this.say(playing.finished);
    else if (disk === undefined) this.say(playing.emptyPeg(peg), "warn");
    else {
      this.held = peg;
      this.board.lift(disk, peg);
      this.say(playing.lifted(disk));
    }
  }

  dragTo(pointer: Point): void {
    const disk = this.heldDisk();
    if (disk) this.board.drag(disk, pointer);
  }

  putDown(peg: Peg): void {
    const [from, disk] = [this.held, this.heldDisk()];
    if (!from || !disk) return;
    const move = legalMove(this.game.position, from, peg);
    if (move) {
      this.held = null;
      this.game.play(move);
      this.moved(move, MOVE_MS);
      return;
    }
    this.letGo();
    if (peg === from) this.say(playing.putBack(disk, from));
    else this.say(playing.tooBig(disk, topDisk(this.game.position, peg) ?? 0), "warn");
  }

  private heldDisk(): number | undefined {
    return this.held ? topDisk(this.game.position, this.held) : undefined;
  }

  private letGo(): void {
    const disk = this.heldDisk();
    if (disk) this.board.putBack(disk);
    this.held = null;
  }

  private begin(game: Game): void {
    this.stop();
    this.held = null;
    this.game = game;
    this.newBoard(game.position, this.input.element);
    // The peg buttons say all that the drawing shows.
    this.board.element.setAttribute("aria-hidden", "true");
    if (game.isSolved) this.sayResult();
    else this.say(playing.invitation(game.disks));
  }

  private byButton(play: () => Move | null): void {
    this.stop();
    this.letGo();
    const move = play();
    if (move) this.moved(move, 1.5 * MOVE_MS);
  }

  private takeBack(): void {
    this.stop();
    this.letGo();
    const move = this.game.undo();
    if (!move) return;
    this.board.move(this.game.position, move, MOVE_MS);
    this.say(playing.undone(move));
  }

  /** Bigger towers go faster, so that eight disks take about half a minute. */
  protected tick(): number | null {
    this.letGo();
    const pause = Math.min(600, 30_000 / 2 ** this.game.disks);
    const move = this.game.step();
    if (move) this.moved(move, 0.9 * pause);
    return this.game.isSolved ? null : pause;
  }

  private moved(move: Move, milliseconds: number): void {
    const { position, moves, isSolved } = this.game;
    this.board.move(position, move, milliseconds);
    const isOnB = position.every((peg) => peg === "B");
    if (isSolved) this.finish(milliseconds);
    else this.say(describeMove(moves.length, move) + (isOnB ? ` ${playing.wrongPeg}` : ""));
  }

  private finish(landing: number): void {
    this.stop();
    recordBest(this.game, `${location.pathname}#${this.root.id}`);
    if (!this.game.helped) this.board.celebrate(landing);
    this.sayResult();
  }

  private sayResult(): void {
    const { moves, helped, isShortest } = this.game;
    if (helped) this.say(playing.helped(moves.length), "info");
    else if (isShortest) this.say(playing.perfect(moves.length), "good");
    else this.say(playing.solved(moves.length), "info");
  }

  protected refresh(): void {
    const { game } = this;
    const count = game.moves.length;
    this.count.textContent = counted(count, "move");
    this.rule.textContent = describeTurn(game.position);
    tabStore.set(this.key, game.save());
    this.root.classList.toggle("solved", game.isSolved);
    this.input.show(game.position);
    setEnabled(this.undo, count > 0);
    setEnabled(this.redo, game.canRedo);
    setEnabled(this.step, !game.isSolved);
    setEnabled(this.play, !game.isSolved);
  }

  private save(): Promise<void> {
    const { disks, moves, isShortest, helped } = this.game;
    const remark = helped ? ", with help" : isShortest ? " ✓" : "";
    const caption = `${counted(disks, "disk")}, ${counted(moves.length, "move")}${remark}`;
    return savePng(this.board.element, caption, `tower-of-${disks}.png`);
  }
}

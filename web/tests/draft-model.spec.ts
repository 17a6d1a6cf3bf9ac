// The law of drafts, on seeded stories of two computers: the newest text is in the editor, or the student is asked.

import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { Computer, STARTER, type Tab, World } from "./harness/model";

const STORIES = Number(process.env.DRAFT_STORIES ?? 300);
const STEPS = 40;

/** Park and Miller's generator. */
function seeded(seed: number): (below: number) => number {
  let state = seed * 7919;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

class Story {
  readonly told: string[] = [];
  private readonly world: World;
  private readonly computers: Computer[];
  private newest = STARTER;

  constructor(seed: number) {
    this.world = new World(seeded(seed));
    this.computers = [new Computer(this.world), new Computer(this.world)];
  }

  async step(): Promise<void> {
    const computer = this.pick(this.computers);
    const tab = computer.tabs.length ? this.pick(computer.tabs) : computer.open("editor");
    const edit = (text: string): void => {
      tab.undone.push(tab.text);
      tab.type(text);
      this.newest = text;
    };
    const actions: Record<string, () => unknown> = {
      type: () => tab.draft && edit(`# a solution, as it stood at step ${this.told.length}`),
      "type on": () => tab.draft && edit(`${tab.text} ${this.told.length}`),
      "type over all": () => tab.draft && edit(`x${this.told.length}`),
      undo: () => this.undo(tab),
      answer: () => this.answer(tab),
      look: () => tab.fire("focus"),
      outage: () => Object.assign(computer, { network: this.pick(["down", "losing answers"]) }),
      reconnect: () => Object.assign(computer, { network: "up" }),
      open: () => computer.tabs.length < 2 && computer.open(this.pick(["editor", "home"] as const)),
      close: () => tab.close(),
      "sign out": () => this.signOut(computer, tab),
      check: () => this.check(),
    };
    const [name, act] = this.pick(Object.entries(actions));
    this.told.push(`${this.world.now} ms, computer ${this.computers.indexOf(computer)}: ${name} at “${tab.text}”`);
    await this.world.wait(5);
    await act();
    await this.world.wait(this.pick([20, 20, 700, 2500, 9000]));
  }

  /** Once all is connected, every editor that is looked at has to keep the law. */
  async check(): Promise<void> {
    for (const computer of this.computers) computer.network = "up";
    for (const computer of this.computers) if (!computer.tabs.some((tab) => tab.draft)) computer.open("editor");
    await this.world.wait(30_000);
    for (const tab of this.computers.flatMap(({ tabs }) => tabs).filter(({ draft }) => draft)) {
      tab.fire("focus");
      await this.world.wait(20_000);
      const { draft, history } = this.world.server;
      const story = this.told.join("\n");
      const isKept = [draft, ...history].some((it) => it?.source === this.newest);
      if (tab.isAsking) assert.ok(isKept, story);
      else assert.deepEqual([tab.text, draft?.source ?? STARTER], [this.newest, this.newest], story);
    }
  }

  private undo(tab: Tab): void {
    const before = tab.undone.pop();
    if (before === undefined) return;
    tab.type(before);
    this.newest = before;
  }

  private answer(tab: Tab): void {
    if (!tab.isAsking) return;
    tab.draft.choose(this.pick(["editor", "other"]), tab.state);
    this.newest = tab.text;
  }

  /** Work that cannot be saved is left on the computer. */
  private async signOut(computer: Computer, tab: Tab): Promise<void> {
    tab.saving.sendAll();
    await this.world.wait(3000);
    tab.saving.dropAtSignOut("keep");
    for (const each of computer.tabs) each.close();
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.world.random(items.length)] as Item;
  }
}

test("through outages, Undo, closed tabs and sign-outs, the newest text is in the editor or asked about", async () => {
  test.setTimeout(STORIES * 1000);
  for (let seed = 1; seed <= STORIES; seed++) {
    const story = new Story(seed);
    story.told.push(`Seed ${seed}`);
    for (let step = 0; step < STEPS; step++) await story.step();
    await story.check();
  }
});

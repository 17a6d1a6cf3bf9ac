// Runs the pages' own saving code without a browser, on computers whose network and clock a test controls.

import { join } from "node:path";
import { buildSync } from "esbuild";

const [bundle] = buildSync({
  stdin: {
    contents: 'export { Draft } from "./draft"; export * from "./sender";',
    resolveDir: join(import.meta.dirname, "../../src/saving"),
  },
  bundle: true,
  globalName: "saving",
  write: false,
}).outputFiles;
const GLOBALS = "{ document, window, location, addEventListener, setTimeout, fetch, Date }";
const startPage = new Function(GLOBALS, `${bundle?.text}; return saving;`);

export const STARTER = "# start";

type Saved = { source: string; revision: number; edit: string };
type Earlier = { id: string; source: string; unsettled: boolean; step: number };
type Sent = { source: string; base: number; edit: string; unsettled?: boolean; step?: number };

/** One draft's routes, as `docs/openapi.json` describes them. */
class Server {
  draft: Saved | null = null;
  history: Earlier[] = [];

  answer(method: string, url: string, sent: Sent): [status: number, body?: object] {
    const id = url.split("/history/")[1];
    if (method === "GET" && url.endsWith("/history")) return [200, { drafts: this.history }];
    if (method === "GET") return [200, { draft: this.draft, unsettled: this.history.find((it) => it.unsettled) }];
    if (id) this.keep({ id, source: sent.source, unsettled: sent.unsettled ?? false, step: sent.step ?? 0 });
    else if (this.draft && this.draft.revision !== sent.base) return [409];
    else this.draft = { source: sent.source, edit: sent.edit, revision: sent.base + 1 };
    return [204];
  }

  private keep(sent: Earlier): void {
    const old = this.history.find(({ id }) => id === sent.id);
    if (old && (old.step > sent.step || (old.step === sent.step && !old.unsettled && sent.unsettled))) return;
    this.history = [sent, ...this.history.filter((it) => it !== old && (it.unsettled || it.source !== sent.source))];
  }
}

/** Lets every promise that can go on do so. */
const settle = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

export class World {
  readonly server = new Server();
  now = 0;
  private events: { at: number; run(): void }[] = [];

  constructor(readonly random: (below: number) => number) {}

  after(ms: number, run: () => void): void {
    this.events.push({ at: this.now + ms, run });
  }

  async wait(ms: number): Promise<void> {
    const end = this.now + ms;
    for (await settle(); ; await settle()) {
      const [next] = this.events.sort((one, other) => one.at - other.at);
      if (!next || next.at > end) break;
      this.events.shift();
      this.now = next.at;
      next.run();
    }
    this.now = end;
  }
}

export class Computer {
  network: "up" | "down" | "losing answers" = "up";
  tabs: Tab[] = [];
  readonly stored: Record<string, string> = {};

  constructor(readonly world: World) {}

  open(page: "editor" | "home"): Tab {
    const tab = new Tab(this, page);
    this.tabs.push(tab);
    return tab;
  }
}

export class Tab {
  text = STARTER;
  state: { kind: string } = { kind: "unknown" };
  readonly undone: string[] = [];
  readonly saving;
  readonly draft;
  private isOpen = true;
  private readonly listeners: [string, (event: object) => void][] = [];

  constructor(
    private readonly computer: Computer,
    page: "editor" | "home",
  ) {
    const { world } = computer;
    const addEventListener = (kind: string, listener: () => void) => this.listeners.push([kind, listener]);
    this.saving = startPage({
      document: { body: { dataset: { who: "ada" } }, addEventListener },
      window: { localStorage: this.storage() },
      location: { pathname: "/" },
      addEventListener,
      setTimeout: (run: () => void, ms: number) => world.after(ms, () => this.isOpen && run()),
      fetch: (url: string, request: { method: string; body: string }) => this.fetch(url, request),
      Date: { now: () => world.now },
    });
    this.saving.startSending();
    if (page === "home") return;
    this.draft = new this.saving.Draft({ path: "/draft", origin: {}, starter: STARTER, saved: world.server.draft });
    this.text = this.draft.source;
    this.draft.listen({
      stateChanged: (state: Tab["state"]) => Object.assign(this, { state }),
      textChanged: (text: string) => Object.assign(this, { text, undone: [] }),
    });
  }

  get isAsking(): boolean {
    return ["conflict", "unsettled"].includes(this.state.kind);
  }

  type(text: string): void {
    this.text = text;
    this.draft.edited(text);
  }

  fire(kind: string, event: object = {}): void {
    for (const [its, listener] of this.listeners) if (its === kind && this.isOpen) listener(event);
  }

  close(): void {
    this.fire("pagehide");
    this.isOpen = false;
    this.computer.tabs = this.computer.tabs.filter((tab) => tab !== this);
  }

  /** A change reaches the computer's other tabs a moment later. */
  private storage(): object {
    const { stored, world } = this.computer;
    const change = (key: string, value?: string): void => {
      if (stored[key] === value) return;
      if (value === undefined) delete stored[key];
      else stored[key] = value;
      for (const tab of this.computer.tabs) if (tab !== this) world.after(1, () => tab.fire("storage", { key }));
    };
    const methods: Record<string, unknown> = {
      getItem: (key: string) => stored[key],
      setItem: change,
      removeItem: change,
    };
    return new Proxy(stored, { get: (_, name: string) => methods[name] });
  }

  /** A request outlives its tab. Each way takes up to a second, so requests overtake each other. */
  private fetch(url: string, { method, body }: { method: string; body: string }): Promise<object> {
    const { world, network } = this.computer;
    return new Promise((resolve, reject) =>
      world.after(world.random(1000), () => {
        const [status, answer] = network === "down" ? [0] : world.server.answer(method, url, JSON.parse(body));
        const text = JSON.stringify(answer ?? {});
        const response = { ok: status < 400, status, headers: new Map(), text: () => text, json: async () => ({}) };
        world.after(
          world.random(1000),
          () => this.isOpen && (network === "up" ? resolve(response) : reject(new Error())),
        );
      }),
    );
  }
}

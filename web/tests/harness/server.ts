// A real `pegboard` process, on a free port, with a database of its own.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

const BINARY = resolve(process.env.PEGBOARD_BIN ?? join(import.meta.dirname, "../../../target/release/pegboard"));

export class Server {
  /** All that the process has printed. */
  output = "";
  private process: ChildProcess | null = null;
  private readonly folder = mkdtempSync(join(tmpdir(), "pegboard-"));

  private constructor(
    readonly url: string,
    private readonly args: string[],
  ) {}

  /** `args` is a subcommand that serves, with its flags. */
  static async prepare(args: string[]): Promise<Server> {
    const address = await freeAddress();
    return new Server(`http://${address}`, [...args, "--listen", address]);
  }

  /** The first teacher's one-time link. */
  get setupLink(): string {
    const link = this.output.match(/http\S+\/setup\/[\w-]+/)?.[0];
    if (!link) throw new Error(`The server printed no link:\n${this.output}`);
    return link;
  }

  async start(): Promise<void> {
    const child = spawn(BINARY, this.args, { cwd: this.folder, env: environment() });
    await once(child, "spawn");
    this.process = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (bytes: Buffer) => {
        this.output += bytes.toString();
      });
    }
    while (!(await fetch(`${this.url}/healthz`).catch(() => null))?.ok) {
      if (hasEnded(child)) throw new Error(`The server did not start:\n${this.output}`);
      await pause(100);
    }
  }

  async stop(): Promise<void> {
    const child = this.process;
    this.process = null;
    if (child && !hasEnded(child) && child.kill("SIGKILL")) await once(child, "exit");
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** Runs another subcommand on the same database, and gives what it printed. */
  command(args: string[], input = ""): string {
    return execFileSync(BINARY, args, { cwd: this.folder, env: environment(), input, stdio: "pipe" }).toString();
  }

  async dispose(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export async function freeAddress(): Promise<string> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return `127.0.0.1:${port}`;
}

/** A developer's own settings must not point a test at their real database. */
function environment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("PEGBOARD_")));
}

function hasEnded(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

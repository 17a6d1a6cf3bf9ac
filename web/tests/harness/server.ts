// A real `pegboard` process, on a free port, with a database of its own.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const BINARY = resolve(process.env.PEGBOARD_BIN ?? join(import.meta.dirname, "../../../target/release/pegboard"));

export class Server {
  /** All that the process has printed. */
  output = "";
  /** The system picks a free port at the first start, so that tests side by side cannot get the same one. */
  url = "http://127.0.0.1:0";
  private process: ChildProcess | null = null;
  private readonly folder = mkdtempSync(join(tmpdir(), "pegboard-"));

  /** `args` is a subcommand that serves, with its flags. */
  constructor(private readonly args: string[]) {}

  /** The first teacher's one-time link. */
  get setupLink(): string {
    const link = this.output.match(/http\S+\/setup\/[\w-]+/)?.[0];
    if (!link) throw new Error(`The server printed no link:\n${this.output}`);
    return link;
  }

  async start(): Promise<void> {
    const args = [...this.args, "--listen", new URL(this.url).host];
    const child = spawn(BINARY, args, { cwd: this.folder, env: environment() });
    this.process = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (bytes: Buffer) => {
        this.output += bytes.toString();
      });
    }
    this.url = await new Promise((resolve, reject) => {
      let greeting = "";
      child.stdout.on("data", (bytes: Buffer) => {
        greeting += bytes.toString();
        const url = greeting.match(/listening on (\S+).*Ctrl-C/s)?.[1];
        if (url) resolve(url);
      });
      child.on("error", reject);
      child.on("close", () => reject(new Error(`The server did not start:\n${this.output}`)));
    });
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

// Open edX's LTI platform, in a process of its own. The `python3` on the PATH needs what `.ci/run` installs for it.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { freeAddress } from "./server";

/** What Studio shows a course's author. */
interface Details {
  client_id: string;
  deployment_id: string;
  oidc_callback: string;
  token_url: string;
  keyset_url: string;
}

export class OpenEdx {
  output = "";
  private readonly folder = mkdtempSync(join(tmpdir(), "open-edx-"));
  private readonly process: ChildProcess;

  private constructor(
    readonly url: string,
    pegboard: string,
  ) {
    const script = join(import.meta.dirname, "open_edx.py");
    this.process = spawn("python3", [script, new URL(url).port, pegboard], { cwd: this.folder });
    this.process.stderr?.on("data", (bytes: Buffer) => {
      this.output += bytes.toString();
    });
  }

  /** To a browser, localhost is another site than Pegboard's 127.0.0.1. */
  static async start(pegboard: string): Promise<OpenEdx> {
    const platform = new OpenEdx(`http://${(await freeAddress()).replace("127.0.0.1", "localhost")}`, pegboard);
    while (!(await platform.gradebook().catch(() => null))) {
      if (platform.process.exitCode !== null) throw new Error(`Open edX did not start:\n${platform.output}`);
      await pause(200);
    }
    return platform;
  }

  details(): Promise<Details> {
    return this.read("details");
  }

  /** From 0 to 1, by name. */
  gradebook(): Promise<Record<string, number>> {
    return this.read("gradebook");
  }

  async dispose(): Promise<void> {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async read<Answer>(path: string): Promise<Answer> {
    return (await fetch(`${this.url}/${path}`)).json() as Promise<Answer>;
  }
}

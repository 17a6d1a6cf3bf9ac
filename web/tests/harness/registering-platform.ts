// Open edX has no dynamic registration, so this stands in for a platform's side of one.

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { freeAddress } from "./server";

export class RegisteringPlatform {
  private constructor(
    readonly url: string,
    private readonly server: Server,
  ) {}

  /** Its page frames the `link` in its query, and takes as its title any message's subject. */
  static async start(): Promise<RegisteringPlatform> {
    const { port } = new URL(`http://${await freeAddress()}`);
    const url = `http://localhost:${port}`;
    const endpoints = ["authorization_endpoint", "token_endpoint", "jwks_uri", "registration_endpoint"];
    const configuration = { issuer: url, ...Object.fromEntries(endpoints.map((name) => [name, `${url}/${name}`])) };
    const server = createServer((request, response) => {
      const link = new URL(request.url ?? "", url).searchParams.get("link");
      if (!link) return response.end(JSON.stringify(request.method === "GET" ? configuration : { client_id: "1" }));
      return response.setHeader("Content-Type", "text/html").end(`
        <script>onmessage = ({ data }) => { document.title = data.subject; };</script>
        <iframe src="${link}?openid_configuration=${url}/configuration" width="100%" height="500"></iframe>`);
    });
    await once(server.listen(Number(port), "127.0.0.1"), "listening");
    return new RegisteringPlatform(url, server.unref());
  }

  close(): void {
    this.server.close();
  }
}

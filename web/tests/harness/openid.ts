// A real OpenID provider on loopback: oidc-provider, with a login page that asks only for a name.

import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Page } from "@playwright/test";
import Provider from "oidc-provider";
import { freeAddress } from "./server";

export const CLIENT = { id: "pegboard", secret: "a secret: with/odd+characters" };

const LOGIN_PAGE = `<!doctype html><title>School ID</title>
  <form><label>Who are you? <input name="name"></label><button>Log in</button>
  <button name="cancel">Cancel</button></form>`;

export class OpenId {
  private constructor(
    readonly url: string,
    private readonly server: Server,
  ) {}

  /** Somebody's address is their first name, at school.example. */
  static async start(pegboard: string): Promise<OpenId> {
    const { port } = new URL(`http://${await freeAddress()}`);
    const url = `http://localhost:${port}`;
    const provider = new Provider(url, {
      clients: [{ client_id: CLIENT.id, client_secret: CLIENT.secret, redirect_uris: [`${pegboard}/oidc/callback`] }],
      pkce: { required: () => true },
      claims: { email: ["email", "email_verified"], profile: ["name"] },
      features: { devInteractions: { enabled: false } },
      findAccount: (_, name) => ({
        accountId: name,
        claims: () => ({ sub: name, name, email: `${name.split(" ")[0]}@school.example`, email_verified: true }),
      }),
    });
    const serve = provider.callback();
    const server = createServer((request, response) =>
      request.url?.startsWith("/interaction/") ? interact(provider, request, response) : serve(request, response),
    );
    await once(server.listen(Number(port), "127.0.0.1"), "listening");
    return new OpenId(url, server);
  }

  async dispose(): Promise<void> {
    this.server.closeAllConnections();
    await once(this.server.close(), "close");
  }
}

/** The school has consented for everybody. */
async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const form = new URLSearchParams(request.url?.split("?")[1]);
  if (form.has("cancel")) return provider.interactionFinished(request, response, { error: "access_denied" });
  const accountId = form.get("name");
  if (!accountId) return void response.setHeader("Content-Type", "text/html").end(LOGIN_PAGE);
  const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
  grant.addOIDCScope("openid email profile");
  const consent = { grantId: await grant.save() };
  await provider.interactionFinished(request, response, { login: { accountId }, consent });
}

/** On the provider's own page. */
export async function logIn(page: Page, name: string): Promise<void> {
  await page.getByLabel("Who are you?").fill(name);
  await page.getByRole("button", { name: "Log in" }).click();
}

// Every spec takes `test` from here. Each test gets a server of its own, and the checks of `checks.ts`.

import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { expectAccessible, watch } from "./checks";
import { type Student, Teacher } from "./school";
import { Server } from "./server";

export { expectAccessible, expectNoSidewaysScroll } from "./checks";
export { PASSWORD, Teacher } from "./school";
export { expect };

interface Fixtures {
  /** Added to `pegboard serve`. Set it with `test.use({ flags: "--guests" })`. */
  flags: string;
  server: Server;
  teacher: Teacher;
  /** Ada Lovelace, in the teacher's class 7B. */
  student: Student;
  /** Opens a page in another browser, with cookies of its own. */
  otherBrowser: () => Promise<Page>;
  /** The origins, beside the server's, that a test's pages may ask. */
  otherSites: string[];
  problems: string[];
}

export const test = base.extend<Fixtures>({
  flags: ["", { option: true }],

  server: async ({ flags }, use, info) => {
    const server = new Server(["serve", ...flags.split(" ").filter(Boolean)]);
    try {
      await server.start();
      await use(server);
      if (info.status !== info.expectedStatus) await info.attach("server output", { body: server.output });
    } finally {
      await server.dispose();
    }
  },

  baseURL: ({ server }, use) => use(server.url),
  teacher: ({ server }, use) => use(Teacher.create(server, "Ms Okafor", "okafor@school.example")),
  student: async ({ teacher }, use) => use(await (await teacher.newClass("7B")).student("Ada Lovelace")),

  otherSites: ({ server: _ }, use) => use([]),

  problems: async ({ context, server, otherSites }, use) => {
    const problems: string[] = [];
    watch(context, () => [server.url, ...otherSites], problems);
    await use(problems);
    expect(problems).toEqual([]);
  },

  page: async ({ page, problems: _, server }, use, info) => {
    await use(page);
    if (info.status === "passed" && !page.isClosed() && page.url().startsWith(server.url)) await expectAccessible(page);
  },

  otherBrowser: async ({ browser, server, otherSites, problems }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async () => {
      const context = await browser.newContext({ baseURL: server.url });
      contexts.push(context);
      watch(context, () => [server.url, ...otherSites], problems);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },
});

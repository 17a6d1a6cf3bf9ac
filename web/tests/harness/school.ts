// Teachers, classes and students, made through the command line and the API, for tests that are about something else.

import type { Page } from "@playwright/test";
import type { Server } from "./server";

const COOKIE = "pegboard";
export const PASSWORD = "correct horse battery";

export class Person {
  constructor(
    protected readonly server: Server,
    readonly name: string,
    readonly token: string,
  ) {}

  /** Calls a path under `/api/v1`, and throws unless it succeeds. */
  api<Answer = unknown>(method: string, path: string, body?: object): Promise<Answer> {
    return call(this.server, method, path, body, this.token);
  }

  /** Signs this person in to the page's browser, and opens `path`. */
  async visit(page: Page, path: string): Promise<void> {
    await page.context().addCookies([{ name: COOKIE, value: this.token, url: this.server.url, httpOnly: true }]);
    await page.goto(this.server.url + path);
  }
}

export type Student = Person & { id: string; secret: string; classCode: string };

/** Signs in from the sign-in page, with the student's card. */
export async function useCard(page: Page, { classCode, name, secret }: Student): Promise<void> {
  await page.getByLabel("Class code").fill(classCode);
  await page.getByRole("button", { name: "Find my class" }).click();
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your secret words").fill(secret);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("button", { name: "Sign out" }).waitFor();
}

export interface Class {
  id: string;
  code: string;
  student(name: string): Promise<Student>;
}

export class Teacher extends Person {
  static create(server: Server, name: string, email: string): Teacher {
    server.command(["teacher", "add", email, "--name", name, "--password-stdin"], PASSWORD);
    return new Teacher(server, name, server.command(["token", "create", email]).trim());
  }

  /** Without `units`, all that is not private is set. */
  async newClass(name: string, units?: string[]): Promise<Class> {
    const { id, code } = await this.api<Class>("POST", "/classes", { name, units });
    const student = async (name: string): Promise<Student> => {
      const added = await this.api<Student>("POST", `/classes/${id}/students`, { name });
      const card = { class_code: code, name, secret: added.secret };
      const { token } = await call<Person>(this.server, "POST", "/sign-in", card);
      return Object.assign(new Person(this.server, name, token), {
        id: added.id,
        secret: added.secret,
        classCode: code,
      });
    };
    return { id, code, student };
  }
}

async function call<Answer>(server: Server, method: string, path: string, body?: object, token = ""): Promise<Answer> {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(`${server.url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${text}`);
  return (text ? JSON.parse(text) : undefined) as Answer;
}

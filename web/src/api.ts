// Calls the JSON API with the page's sign-in. Every failure becomes an `ApiError` that a child can read.

import type { Problem } from "./api-types";

/** Longer than any request waits on the server, so that only a dead connection reaches it. */
const TIMEOUT_MS = 45_000;

/** The id of the person for whom this page was rendered, if anybody was signed in. */
export const personId: string | null = document.body.dataset.who ?? null;

/** Identifies the signed-in school account, if any. Its owner may have several classes, or none yet. */
export const accountKey: string | null = document.body.dataset.account ?? null;

export const isStudent: boolean = "student" in document.body.dataset;

const successListeners: (() => void)[] = [];

/** Calls `listener` once, when a request next succeeds. */
export function onNextSuccess(listener: () => void): void {
  successListeners.push(listener);
}

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Over plain HTTP there is no `crypto.randomUUID`. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Like `AbortSignal.timeout`, which is too new. */
export function timeout(ms: number): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

export class ApiError extends Error {
  constructor(
    message: string,
    /** The HTTP status, or 0 when the server was not reached. */
    readonly status: number,
    /** Seconds to wait, when the server asked for a pause. */
    readonly retryAfter: number | null = null,
    /** The whole error response, for routes whose errors have extra fields. */
    readonly problem: object = {},
  ) {
    super(message);
  }

  /** True when the very same request may work later. */
  get isTemporary(): boolean {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

interface ApiOptions {
  headers?: Record<string, string>;
  /** Lets a small request outlive the page. */
  keepalive?: boolean;
  /** The student's id in another of their classes, for a request about that one. */
  person?: string;
  /** Gives the response as a `Blob`, and does not read it as JSON. */
  isFile?: boolean;
}

/**
 * `path` is relative to `/api/v1`. A `Blob` is sent as it is, and any other body as JSON.
 * A response without a body gives `undefined`.
 */
export async function api<Answer = void>(
  method: Method,
  path: string,
  body?: unknown,
  options: ApiOptions = {},
): Promise<Answer> {
  const headers = new Headers(options.headers);
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set("Content-Type", "application/json");
  // Computers are shared: this lets the server refuse a tab left open by the previous child.
  headers.set("Pegboard-Person", options.person ?? personId ?? "");
  try {
    const response = await fetch(`/api/v1${path}`, {
      method,
      headers,
      body: isJson ? JSON.stringify(body) : ((body as Blob | undefined) ?? null),
      keepalive: options.keepalive,
      signal: timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw await errorFrom(response);
    const answer = options.isFile ? await response.blob() : await jsonIn(response);
    for (const listener of successListeners.splice(0)) listener();
    return answer as Answer;
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError("Pegboard can't be reached. Check the Wi-Fi.", 0);
  }
}

async function jsonIn(response: Response): Promise<unknown> {
  const text = await response.text();
  return text ? JSON.parse(text) : undefined;
}

async function errorFrom(response: Response): Promise<ApiError> {
  // A proxy in front of the server answers in HTML.
  const problem: Partial<Problem> = await response.json().catch(() => ({}));
  const message = problem.detail ?? problem.title ?? "Pegboard can't answer just now.";
  return new ApiError(message, response.status, Number(response.headers.get("Retry-After")) || null, problem);
}

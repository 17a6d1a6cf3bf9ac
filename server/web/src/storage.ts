// What this browser keeps for the person using it. Signing out clears all of it.

import { whoId } from "./api";

const ROOT = "pegboard:";
const MINE = `${ROOT}${whoId ?? "guest"}:`;
const SIGNED_OUT = "pegboard-signed-out";

let signedOut = false;
// A tab that is still open must not put back what a sign-out in another tab has cleared.
addEventListener("storage", (event) => {
  if (event.key === SIGNED_OUT) signedOut = true;
});

/** A guest has no sign-out, so what they keep ends with the tab. */
const store = (): Storage => (whoId ? localStorage : sessionStorage);

/** Browsers refuse storage when it is full or switched off. Pages have to work without it. */
function orElse<Value>(fallback: Value, use: () => Value): Value {
  try {
    return use();
  } catch {
    return fallback;
  }
}

export function recall<Value>(key: string): Value | null {
  return orElse(null, () => JSON.parse(store().getItem(MINE + key) ?? "null"));
}

/** Returns whether the value was kept. */
export function keep(key: string, value: unknown): boolean {
  if (signedOut) return false;
  return orElse(false, () => {
    store().setItem(MINE + key, JSON.stringify(value));
    return true;
  });
}

export function forget(key: string): void {
  orElse(undefined, () => store().removeItem(MINE + key));
}

export function keptKeys(): string[] {
  const keys = orElse([], () => Object.keys(store()));
  return keys.filter((key) => key.startsWith(MINE)).map((key) => key.slice(MINE.length));
}

export function forgetEverything(): void {
  signedOut = true;
  orElse(undefined, () => {
    for (const area of [localStorage, sessionStorage]) {
      for (const key of Object.keys(area)) if (key.startsWith(ROOT)) area.removeItem(key);
    }
    localStorage.setItem(SIGNED_OUT, "now");
    localStorage.removeItem(SIGNED_OUT);
  });
}

// Web storage, with a separate key prefix for each person who uses this browser.

import { accountKey, personId } from "./api";
import { orElse, succeeds } from "./fallible";

const ROOT = "pegboard:";

/**
 * JSON values, under one prefix of a storage area. Browsers refuse storage when it is full or switched off, and pages
 * have to work without it, so no method throws.
 */
export class Store {
  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly prefix: string,
  ) {}

  within(folder: string): Store {
    return new Store(this.area, `${this.prefix}${folder}:`);
  }

  get<Value>(key: string): Value | null {
    return orElse(null, () => JSON.parse(window[this.area].getItem(this.prefix + key) ?? "null"));
  }

  /** Returns whether the value was kept. */
  set(key: string, value: unknown): boolean {
    return succeeds(() => window[this.area].setItem(this.prefix + key, JSON.stringify(value)));
  }

  remove(key: string): void {
    succeeds(() => window[this.area].removeItem(this.prefix + key));
  }

  keys(): string[] {
    const keys = orElse([], () => Object.keys(window[this.area]));
    return keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  /** Calls `listener` whenever another tab changes something here. */
  watch(listener: () => void): void {
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(this.prefix)) && listener());
  }
}

export const localRoot = new Store("localStorage", ROOT);
export const sessionRoot = new Store("sessionStorage", ROOT);

/** Whose work this page holds. Somebody who is not in a class yet has only their school account. */
export const ownerId: string | null = personId ?? accountKey;

/** A visitor never signs out, so their data lasts only as long as the tab. */
export const visitorStore = sessionRoot.within("guest");
/** Lasts until it is removed. It is for work that the server does not have yet. */
export const persistentStore = ownerId ? localRoot.within(ownerId) : visitorStore;
/** Ends with the tab, or at sign-out. */
export const tabStore = sessionRoot.within(ownerId ?? "guest").within("tab");

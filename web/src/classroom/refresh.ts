// Brings part of a page up to date from the server, disturbing nothing that has not changed:
// focus, scroll position, opened details and edited fields stay as they are. So does whatever is
// marked `data-local`.

import { Idiomorph } from "idiomorph";
import { isStudent, personId, timeout } from "../api";
import { find } from "../dom";
import { copyDefault, type Field, isEdited, isField } from "./fields";

const TIMEOUT_MS = 10_000;

let latest = 0;

/** Copies the page's `data-address` into the address bar, so that a refresh fetches the same unit again. */
export function keepAddress(): void {
  const address = document.querySelector<HTMLElement>("[data-address]")?.dataset.address;
  if (address) history.replaceState(null, "", address);
}

/**
 * Fetches this page again, and morphs the part that `selector` matches into its new form. Throws on failure.
 * `onGone` is called first if the page no longer has that part.
 */
export async function refresh(selector = "main", onGone?: () => void): Promise<void> {
  const part = find(selector);
  const mine = ++latest;
  // Another window may be in another of the student's classes.
  const headers = new Headers(isStudent && personId ? { "Pegboard-Person": personId } : {});
  const response = await fetch(location.href, { ...onlyChanges(part), headers, signal: timeout(TIMEOUT_MS) });
  // Signed out, or no longer this class's teacher: the page itself will say so.
  if (response.redirected || response.status === 401 || response.status === 404) location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector(selector);
  if (response.ok && !fresh) onGone?.();
  if (!response.ok || !fresh) throw new Error(`The page answered ${response.status}`);
  // A slow answer must not undo a later one.
  if (mine !== latest) return;
  document.title = page.title;
  Idiomorph.morph(part, fresh, {
    callbacks: {
      beforeNodeMorphed: shouldMorph,
      // A local element without an id was added by a script, so the server's page never has it.
      beforeNodeRemoved: (node) => (!isLocal(node) || node.id !== "") && !isBeingWritten(node),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
}

/** For a `data-patched` part, sends its rows' digests. Unchanged rows then come back empty, marked `data-same`. */
function onlyChanges(part: Element): RequestInit {
  if (!part.hasAttribute("data-patched")) return {};
  const digests = [...part.querySelectorAll<HTMLElement>("[data-digest]")].map((shown) => shown.dataset.digest);
  return { method: "POST", body: digests.join(" ") };
}

function shouldMorph(old: Node, fresh: Node): boolean {
  const isSame = fresh instanceof Element && fresh.hasAttribute("data-same");
  if (isSame || old.isEqualNode(fresh) || isLocal(old)) return false;
  if (!isField(old) || !isEdited(old)) return true;
  copyDefault(fresh as Field, old);
  return false;
}

/** A group can leave the live view while its teacher is still typing a hint for it. */
function isBeingWritten(node: Node): boolean {
  if (!(node instanceof Element)) return false;
  return [...node.querySelectorAll<Field>("form:not([aria-busy]) textarea")].some(isEdited);
}

function isLocal(node: Node): boolean {
  return node instanceof Element && node.hasAttribute("data-local");
}

// Brings part of a page up to date from the server, disturbing nothing that has not changed:
// focus, scroll position, opened details and edited fields stay as they are. So does whatever is
// marked `data-local`.

import { timeout } from "../api";
import { find } from "../dom";
import { isEdited } from "./fields";

const TIMEOUT_MS = 10_000;

let latest = 0;

export function refreshMain(): Promise<void> {
  return refresh(find("main"), "main");
}

/** Gets this page again, and makes `part` look like its new self. Throws when that cannot be done. */
export async function refresh(part: Element, selector: string): Promise<void> {
  const mine = ++latest;
  const response = await fetch(location.href, { signal: timeout(TIMEOUT_MS) });
  // Signed out, or no longer this class's teacher: the page itself will say so.
  if (response.redirected || response.status === 404) location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector(selector);
  if (!response.ok || !fresh) throw new Error(`The page answered ${response.status}`);
  // A slow answer must not undo a later one.
  if (mine !== latest) return;
  document.title = page.title;
  morph(part, fresh);
}

function morph(old: Element, fresh: Element): void {
  if (old.isEqualNode(fresh) || isLocal(old)) return;
  // Once a field has been touched, it no longer follows its attributes by itself.
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement && !isEdited(old)) {
    if (old.type === "checkbox") old.checked = fresh.checked;
    else old.value = fresh.value;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }

  const wanted = [...fresh.childNodes];
  const wantedIds = new Set(wanted.map(idOf));
  const byId = new Map<string, ChildNode>();
  const unnamed: ChildNode[] = [];
  for (const child of [...old.childNodes]) {
    const id = idOf(child);
    if (!id && isLocal(child)) continue;
    if (!id) unnamed.push(child);
    else if (wantedIds.has(id)) byId.set(id, child);
    else child.remove();
  }

  const kept = wanted.map((child) => {
    const id = idOf(child);
    const index = id ? -1 : unnamed.findIndex((other) => other.nodeName === child.nodeName);
    const twin = index < 0 ? byId.get(id) : unnamed.splice(index, 1)[0];
    if (twin instanceof Element) morph(twin, child as Element);
    else if (twin && twin.nodeValue !== child.nodeValue) twin.nodeValue = child.nodeValue;
    return twin ?? child;
  });
  for (const leftOver of unnamed) leftOver.remove();
  arrange(old, kept);
}

/** Moving an element takes the focus from it, so the others are moved around the focused one. */
function arrange(parent: Element, children: ChildNode[]): void {
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next || child.contains(document.activeElement)) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

function isLocal(node: Node): boolean {
  return node instanceof Element && node.hasAttribute("data-local");
}

function idOf(node: Node): string {
  return node instanceof Element ? node.id : "";
}

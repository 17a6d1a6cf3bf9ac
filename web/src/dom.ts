// Builds elements. Strings always become text, never markup.

export type Child = Node | string | number | null | undefined | false;

/** `true` sets an empty attribute, and `false`, null or undefined leave it out. A function is an event listener. */
export type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;

/** For a field that takes code or a name, which the browser must not complete or correct. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return populate(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the children of `parent`. */
export function fill(parent: Element, ...children: Child[]): void {
  const shown = children.filter((child) => child !== null && child !== undefined && child !== false);
  parent.replaceChildren(...shown.map((child) => (typeof child === "number" ? String(child) : child)));
}

/** Finds an element that the page's template is known to hold. */
export function find<Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function button(label: Child, onclick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  return el("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

export function smallButton(label: Child, onclick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  return button(label, onclick, { class: "button small", ...attributes });
}

export function quietButton(label: Child, onclick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  return button(label, onclick, { class: "button quiet small", ...attributes });
}

/** A small button that does nothing while `setEnabled` has it switched off. */
export function control(label: string, act: () => unknown, style = ""): HTMLButtonElement {
  const made = button(label, () => made.getAttribute("aria-disabled") !== "true" && act(), {
    class: `button small ${style}`,
  });
  return made;
}

/** Uses `aria-disabled`, because `disabled` would drop the keyboard's focus. */
export function setEnabled(control: HTMLElement, isEnabled: boolean): void {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

export const row = (...content: Child[]): HTMLElement => el("div", { class: "row" }, ...content);

export const smallPrint = (...content: Child[]): HTMLElement => el("p", { class: "muted small" }, ...content);

export const badge = (tone: string, text: string): HTMLElement => el("span", { class: `badge ${tone}` }, text);

export const notice = (style: string, ...content: Child[]): HTMLElement =>
  el("p", { class: `notice ${style}` }, ...content);

/** A notice that a screen reader says at once. */
export const alertNotice = (style: string, ...content: Child[]): HTMLElement =>
  el("p", { class: `notice ${style}`, role: "alert" }, ...content);

export function figure(caption: string, content: Child, style?: string): HTMLElement {
  return el("figure", { class: style }, el("figcaption", {}, caption), content);
}

/** As an image, an SVG can run no script. */
export function svgImage(source: string, alt: string): HTMLImageElement {
  return el("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}`, alt });
}

/** A slider for moving through something that plays, from 0 to `max`. */
export function scrubber(label: string, max: number): HTMLInputElement {
  return el("input", { type: "range", min: 0, max, class: "grow", "aria-label": label });
}

export function table(headings: Child[], rows: Child[], style?: string): HTMLElement {
  return el("table", { class: style }, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows));
}

/** Lets a wide table scroll sideways, also by keyboard. */
export function scrolling(label: string, table: HTMLElement, role = "group"): HTMLElement {
  return el("div", { class: "table-scroll", tabindex: 0, role, "aria-label": label }, table);
}

/** Makes the browser save a file. If `content` is a string, it is the file's URL. */
export function download(content: Blob | string, fileName: string): void {
  const href = content instanceof Blob ? URL.createObjectURL(content) : content;
  el("a", { href, download: fileName }).click();
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function hasTouchScreen(): boolean {
  return matchMedia("(any-pointer: coarse)").matches;
}

/** Calls `listener` when the page is looked at again, and when the Wi-Fi is back. */
export function onReturn(listener: () => unknown): void {
  document.addEventListener("visibilitychange", () => document.hidden || listener());
  for (const kind of ["focus", "online"]) addEventListener(kind, () => listener());
}

/** A second click would make a second link or token, or be refused because of the first. */
export function ignoreDoubleClicks(): void {
  addEventListener(
    "click",
    (event) => event.detail > 1 && event.target instanceof HTMLButtonElement && event.preventDefault(),
  );
}

function populate<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value as EventListener);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

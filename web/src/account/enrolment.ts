// For a student who has several classes, the address of a page starts with its class.

/** The `/enrolments/ID` prefix of this page's address, or empty if it has none. */
export const root: string = /^\/enrolments\/[^/]+/.exec(location.pathname)?.[0] ?? "";

/** Adds the class's prefix to an author's links to lessons and exercises, which are written without one. */
export function keepLinksInClass(): void {
  const addRoot = ({ target }: Event): void => {
    const link = target instanceof Element && target.closest<HTMLAnchorElement>(".prose a[href]");
    const isWork =
      link && link.origin === location.origin && /^\/(lessons\/|exercises\/|scratch|$)/.test(link.pathname);
    if (isWork) link.pathname = root + link.pathname;
  };
  if (root) for (const kind of ["pointerdown", "focusin", "click"]) addEventListener(kind, addRoot, true);
}

// For a student who has several classes, the address of a page starts with its class.

/** Empty where the address names no class. */
export const root: string = /^\/enrolments\/[^/]+/.exec(location.pathname)?.[0] ?? "";

/** An author's links to a lesson or an exercise are written for every class. */
export function keepLinksInClass(): void {
  const addRoot = ({ target }: Event): void => {
    const link = target instanceof Element && target.closest<HTMLAnchorElement>(".prose a[href]");
    const isWork =
      link && link.origin === location.origin && /^\/(lessons\/|exercises\/|scratch|$)/.test(link.pathname);
    if (isWork) link.pathname = root + link.pathname;
  };
  if (root) for (const kind of ["pointerdown", "focusin", "click"]) addEventListener(kind, addRoot, true);
}

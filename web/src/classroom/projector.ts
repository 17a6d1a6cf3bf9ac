// Carries projector mode through lessons and exercises, so that no name shows on the way back to the class.

/** The pages about a class or a student keep it themselves, and have the button that ends it. */
export function keepProjectorMode(): void {
  if (!new URLSearchParams(location.search).has("projector") || /^\/(classes|students)\b/.test(location.pathname))
    return;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("main a[href^='/']")) {
    if (!link.search.includes("projector")) link.search += link.search ? "&projector" : "projector";
  }
}

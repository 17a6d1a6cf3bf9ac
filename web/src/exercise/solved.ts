// The "Solved" badge. It follows the teacher's score if there is one, and otherwise shows after any pass.

import { find } from "../dom";

/** Gives the function to call once an attempt has passed. */
export function followSolved(): () => void {
  const remarks = find("#remarks");
  let hasPassed = false;
  const show = () => {
    const byHand = remarks.dataset.solved;
    find("#solved").hidden = !(byHand ? byHand === "true" : hasPassed);
  };
  new MutationObserver(show).observe(remarks, { attributeFilter: ["data-solved"] });
  show();
  return () => {
    hasPassed = true;
    show();
  };
}

// Computers are shared. When a person signs out or is replaced, all of their tabs are cleared.
// So are those of a student who starts an exam.

import { accountKey, isStudent, personId } from "../api";
import { onReturn } from "../dom";
import { localRoot, sessionRoot } from "../storage";
import { root } from "./enrolment";

const SIGNED_IN = "signed-in";
const EXAM_OPENED = "exam-opened";
const isSitting = "sitting" in document.body.dataset;

/** True once the tab has been cleared, after which nothing may be stored. */
export let isCleared = false;

export function followSignIn(): void {
  // Back must not bring up a page from memory, with the last child's name and code on it.
  addEventListener("pageshow", ({ persisted }) => persisted && clearPage(() => location.reload()));
  const isTeacher = personId !== null && !isStudent;
  // A school account is the same in all of a student's classes.
  const person = isTeacher ? personId : (accountKey ?? personId);
  if (!person || !localRoot.set(SIGNED_IN, person)) return;

  const check = (): void => {
    const now = localRoot.get<string>(SIGNED_IN);
    // A teacher who tries a new card in another tab must not lose the sheet, which cannot be shown again.
    if (isCleared || now === person || (isTeacher && now !== null)) return;
    clearTab(() => location.replace(location.pathname.slice(root.length)));
  };
  localRoot.watch(check);
  onReturn(check);
}

/** When one tab opens an exam, the student's other tabs leave their work for it. */
export function followExam(): void {
  if (isSitting) localRoot.set(EXAM_OPENED, Date.now());
  const known = localRoot.get(EXAM_OPENED);
  if (isStudent) localRoot.watch(() => localRoot.get(EXAM_OPENED) !== known && leaveForExam());
}

/** During an exam, the home page leads to the paper. Work that is not saved yet stays in the outbox. */
export function leaveForExam(): void {
  if (!isSitting) clearPage(() => location.replace(`${root}/`));
}

/** Clears this tab and, through storage, the person's others. Their outbox stays. */
export function clearAllTabs(leave: () => void): void {
  localRoot.remove(SIGNED_IN);
  clearTab(leave);
}

function clearTab(leave: () => void): void {
  isCleared = true;
  for (const key of sessionRoot.keys()) sessionRoot.remove(key);
  clearPage(leave);
}

/** Hides this page at once, because the next one may load slowly or never. */
function clearPage(leave: () => void): void {
  document.body.style.display = "none";
  leave();
}

// The pages of a launch, which may be in a platform's frame. They also work without this.

import { chooseOwnTimeZone } from "../classroom/time-zone";
import { ignoreDoubleClicks } from "../dom";

chooseOwnTimeZone();
ignoreDoubleClicks();
document.querySelector<HTMLFormElement>("form[data-send]")?.submit();

// The message holds nothing, so whoever framed or opened this page may have it.
if (document.querySelector("[data-registered]")) {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}

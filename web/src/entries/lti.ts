// The pages of an LTI launch, which may be in a platform's frame. They also work without this script.

import { chooseOwnTimeZone } from "../classroom/time-zone";
import { ignoreDoubleClicks } from "../dom";

chooseOwnTimeZone();
ignoreDoubleClicks();
document.querySelector<HTMLFormElement>("form[data-send]")?.submit();

// The message holds no data, so it is safe to send to any origin.
if (document.querySelector("[data-registered]")) {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}

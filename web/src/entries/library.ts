// The library's pages.

import { watchImports } from "../author/imports";
import { watchPicks } from "../author/picks";
import { watchForms } from "../classroom/forms";
import { shortTime } from "../format";

watchForms();
watchImports();
watchPicks();
// These pages are about no one class, so times are on the browser's clock.
for (const time of document.querySelectorAll("time")) time.textContent = shortTime(time.dateTime);

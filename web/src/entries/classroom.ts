// The teacher's pages. Each part looks for its own element, and does nothing without it.

import { saveOnChange } from "../classroom/autosave";
import { showCards } from "../classroom/cards";
import { watchForms } from "../classroom/forms";
import { followRegrade, keepLive, markOpenExample } from "../classroom/live";
import { mountRoster } from "../classroom/roster";

watchForms();
saveOnChange();
showCards();
mountRoster();
keepLive();
markOpenExample();
followRegrade();

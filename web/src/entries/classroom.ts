// The teacher's pages. Each part looks for its own element, and does nothing without it.

import { saveOnChange } from "../classroom/autosave";
import { watchButtons } from "../classroom/buttons";
import { showCards } from "../classroom/cards";
import { watchForms } from "../classroom/forms";
import { followRegrade, keepLive, markOpenExample } from "../classroom/live";
import { keepAddress } from "../classroom/refresh";
import { mountRoster } from "../classroom/roster";
import { chooseOwnTimeZone } from "../classroom/time-zone";

keepAddress();
watchButtons();
watchForms();
chooseOwnTimeZone();
saveOnChange();
showCards();
mountRoster();
keepLive();
markOpenExample();
followRegrade();

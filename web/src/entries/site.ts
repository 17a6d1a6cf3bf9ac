// Runs on every page, before the page's own script.

import { adoptVisitorsWork, rememberPlace } from "../account/sign-in";
import { watchSignOut } from "../account/sign-out";
import { followSignIn } from "../account/tabs";
import { upgradeStorage } from "../saving/legacy-storage";
import { startSending } from "../saving/sender";

followSignIn();
rememberPlace();
watchSignOut();
upgradeStorage();
adoptVisitorsWork();
startSending();

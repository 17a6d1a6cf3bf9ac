// Runs on every page, before the page's own script.

import { keepLinksInClass } from "../account/enrolment";
import { adoptEarlierWork, rememberPlace } from "../account/sign-in";
import { watchSignOut } from "../account/sign-out";
import { followExam, followSignIn } from "../account/tabs";
import { keepProjectorMode } from "../classroom/projector";
import { upgradeStorage } from "../saving/legacy-storage";
import { startSending } from "../saving/sender";

followSignIn();
followExam();
keepLinksInClass();
keepProjectorMode();
rememberPlace();
watchSignOut();
upgradeStorage();
adoptEarlierWork();
startSending();

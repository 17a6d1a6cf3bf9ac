// Runs on every page.

import { watchSignOut } from "../sign-out";

watchSignOut();

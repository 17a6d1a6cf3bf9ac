// Runs on every page that a student has open.

import { reportPresence } from "../classroom/presence";

reportPresence();

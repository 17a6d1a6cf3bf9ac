// The page on which an exercise or a lesson is written.

import { mountAuthor } from "../author/page";
import { watchForms } from "../classroom/forms";
import { find } from "../dom";

watchForms();
void mountAuthor(find("#author"));

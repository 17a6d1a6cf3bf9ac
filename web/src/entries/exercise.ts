// The exercise page.

import { find } from "../dom";
import { mountExercise } from "../exercise/page";

void mountExercise(find("#exercise"));

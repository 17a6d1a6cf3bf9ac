//! What students and teachers are told about an answer to a question.

use crate::sentence::sentences;

sentences! {
    right() = "That is right.";
    accepted() = "Your teacher has accepted this answer.";
    handed_in() = "Your teacher marks this by hand. Until it closes, you can change it and hand it in again.";
    empty() = "Give your answer first.";

    line_differs(line) = "Line {line} of your answer is not what the program prints. Follow the program up to that `print`.";
    line_spaces(line) = "Line {line} of your answer is very close. Look at its spaces.";
    line_capitals(line) = "Line {line} of your answer is very close. Look at its capital letters.";
    line_quotes(line) = "Line {line} of your answer has quotes that the program does not print.";
    line_missing(line) = "Your answer is right as far as it goes, but the program also prints a line {line}.";
    line_extra(line) = "The program never prints a line {line}. Your answer is right up to there.";
    title_line(line) = "Goes wrong at line {line} of the output";
    title_line_is(line, got) = "Has `{got}` for line {line} of the output";

    not_a_table(names) = "The answer has to be a JSON object with a list of texts for each of these names: {names}.";
    cell_wrong(name, got) = "`{name}` does not become `{got}` at the marked cell. All that happens before it is right.";
    cell_missing(name) = "`{name}` gets a value that is not in your table yet. It belongs in the marked cell.";
    cell_extra(name) = "The program ends before `{name}` gets the value in the marked cell.";
    title_cell(name, number) = "Goes wrong at value {number} of `{name}`";

    one_line() = "Type your answer on one line.";
    only_a_number() = "Type just one number, in digits, with no words or units. Write decimals with a point, as in `2.5`.";
    short_wrong() = "That is not the answer.";
    title_answers(got) = "Answers `{got}`";
    title_wrong() = "Gives a wrong answer";

    not_a_choice() = "The answer has to be a JSON list of the texts of the options that you pick.";
    no_such_option(text) = "`{text}` is not one of the options.";
    pick_some() = "Pick an option first.";
    pick_one() = "Pick just one option.";
    choice_wrong() = "That is not the right option.";
    choice_has_wrong() = "At least one of the options that you picked is not right.";
    choice_lacks() = "All that you picked is right, but there is more to pick.";
    title_picks(got) = "Picks `{got}`";
}

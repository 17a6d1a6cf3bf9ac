//! What a student is told of a syntax error. Backticks mark code.

use crate::sentence::sentences;

sentences! {
    cannot_read(line) = "Python cannot read line {line}. Compare it, sign by sign, with a line of the same kind that works.";
    too_nested() = "Python cannot read this program. It is too long, or has too many things inside each other.";

    // Indentation.
    mixed_tabs(line) = "Line {line} does not line up, because some lines start with a tab and others with spaces. They look alike, but not to Python. Delete the gap at the start and use spaces only.";
    needs_indent(heading, line) = "Line {heading} ends in `:`, so the next line has to be indented. Look at line {line}, and start it with four more spaces than line {heading}.";
    needs_body(line) = "Line {line} ends in `:`, and has nothing under it. Put something under it: at least one line, which starts with four more spaces.";
    unexpected_indent(line, above) = "Line {line} is indented further than line {above}, which does not end in `:`. Move one of the two, so that they line up.";
    first_line_indented(line) = "Line {line} is indented, but it is the first line of the program. Take out the spaces at its start.";
    uneven_indent(line) = "The indentation of line {line} does not match the lines above it. Lines that belong together start with the same number of spaces.";
    without_if(word, line) = "The `{word}` on line {line} has no `if` to belong to. It has to line up with its `if`, with only indented lines or an `elif` between the two.";
    return_below_function(line) = "The `return` on line {line} is outside any function. Indent it so that it is inside yours.";
    return_without_function(line) = "The `return` on line {line} is outside any function. To show a value, use `print`.";
    outside_loop(word, line) = "The `{word}` on line {line} is outside any loop. It only works on a line that is indented under a `for` or a `while`.";

    // Quotes and brackets.
    lone_quote(line) = "A quote on line {line} has no partner. Text needs the same kind of quote at its start and at its end, on one line.";
    apostrophe(line) = "On line {line}, an apostrophe ends the text too soon. Put double quotes round it, like `\"It's\"`.";
    quotes_in_text(line) = "On line {line}, a quote inside the text ends it too soon. Use the other kind round the outside, like `'She said \"hi\"'`.";
    needs_quotes(line, text) = "On line {line}, text needs quotes round it: `\"{text}\"`.";
    backslash_in_text(line) = "The text on line {line} has a `\\`, which starts a special code. For a backslash itself, write `\\\\`.";
    f_string_brace(line) = "The f-string on line {line} has a curly bracket with no partner. Each value goes between a pair, like `{{name}}`.";
    never_closed(bracket, line, partner) = "The bracket `{bracket}` on line {line} is never closed. Each one needs its `{partner}`.";
    never_opened(bracket, line) = "The bracket `{bracket}` on line {line} has no partner to open it.";
    other_bracket(line, opener, closer) = "On line {line}, the bracket `{opener}` is closed by `{closer}`, which is not its partner. Check that each bracket has one of its own kind.";
    needs_brackets(line, name) = "On line {line}, `{name}` needs brackets, like `{name}(x)`.";

    // Headings.
    missing_colon(line) = "Line {line} needs a colon `:` at its end.";
    colon_in_place_of(line, word) = "Line {line} has to end in a colon `:`, with no `{word}`.";
    colon_before(line, word) = "Line {line} needs a colon `:` before `{word}`.";
    extra_colon(line) = "Line {line} should not end in a colon. Only a line that starts a block, such as `if` or `for`, has one.";
    braces_for_block(line) = "Python has no curly brackets round a block. End line {line} with a colon `:`, and indent the lines under it.";
    loop_needs_in(line) = "The `for` on line {line} needs a name, then `in`, then something to go through. To count from 1 to 10, write `for i in range(1, 11):`.";
    else_with_condition(line) = "The `else` on line {line} cannot have a condition. Write `else:` alone, or use `elif`.";
    needs_condition(word, line) = "The `{word}` on line {line} needs a condition before its colon, like `n > 0`.";
    try_needs_except(line) = "A `try` has ended by line {line}, with no `except` lined up under it.";
    needs_def(line) = "Line {line} starts a function, so it needs `def` and a space before the function's name.";
    def_needs_brackets(line, name) = "On line {line}, the name needs round brackets after it, with any parameters inside: `def {name}():`.";
    parameter_twice(line, name) = "Line {line} has two parameters called `{name}`. Each needs its own name.";
    parameter_is_global(line, name) = "Line {line} says `global {name}`, but `{name}` is a parameter of this function. It cannot be both.";
    global_too_late(line, name) = "Line {line} says `global {name}` after `{name}` has been used. Move it to the start of the function.";

    // Words.
    spelt_otherwise(line, written, meant) = "Line {line} has `{written}`. Python writes that as `{meant}`.";
    comment_sign(line) = "On line {line}, start a comment with `#`. In Python, `//` divides.";
    declaration(line, word) = "On line {line}, leave out `{word}`. A variable is made with only its name, `=` and a value.";
    misspelt_keyword(line, word, keyword) = "Python does not know the word `{word}` on line {line}. Did you mean `{keyword}`?";
    keyword_in_capitals(line, word, keyword) = "On line {line}, `{word}` has to be in small letters: `{keyword}`.";
    keyword_as_name(word, line) = "`{word}` is one of Python's own words, so line {line} cannot use it as a name. Choose another name.";
    name_starts_with_digit(name, line) = "A name cannot start with a digit, as `{name}` on line {line} does. Start it with a letter.";
    hyphen_in_name(name, line, better) = "A name cannot hold `-`, so Python reads `{name}` on line {line} as a subtraction. Use `_`, as in `{better}`.";
    space_in_name(name, line, better) = "A name cannot hold a space, as `{name}` on line {line} does. Use `_`, as in `{better}`.";

    // Signs.
    single_equals(line) = "Look at the `=` on line {line}. One `=` gives a name a value, and two, `==`, ask whether things are equal.";
    equals_in_dictionary(line) = "On line {line}, a dictionary needs a colon between a key and its value, and not `=`: `{{\"Al\": 4}}`.";
    assignment_backwards(line, name, value) = "Line {line} is the wrong way round. The name goes on the left: `{name} = {value}`.";
    left_is_no_name(line, left) = "On line {line}, `{left}` cannot be given a value. The left of `=` has to be a name, or a place like `marks[0]`.";
    half_comparison(line, word, sign) = "On line {line}, each side of `{word}` has to be a whole comparison. Write the name again before `{sign}`.";
    nothing_after(sign, line) = "The `{sign}` on line {line} has no value after it.";
    implied_times(line, number, name) = "On line {line}, `{number}` runs into `{name}`. To multiply, write `*`, as in `{number} * {name}`.";
    number_with_letters(line, written) = "Python cannot read `{written}` on line {line}. A number cannot have letters joined to it.";
    side_by_side(line, word) = "On line {line}, two things stand side by side. A comma or a sign is missing before `{word}`.";
    leading_zero(line) = "A number on line {line} starts with 0. Leave the 0 out, or put the number in quotes to keep it as text.";
    price_with_sign(line, sign) = "Line {line} has the sign `{sign}`. In Python a price is a plain number, without it.";
    stray_character(line, character) = "Line {line} has the sign `{character}`, which Python only understands inside quotes.";

    // Pasted characters.
    curly_quote(line, quote) = "Line {line} has a curly quote, `{quote}`. Tablets and word processors make those, but Python needs straight quotes.";
    no_break_space(line) = "Line {line} has a no-break space. It looks like a space, but Python needs the ordinary kind. These come from pasting.";
    invisible_character(line) = "Line {line} has an invisible character that Python cannot read. These come from pasting.";
    pasted_sign(line, sign, plain) = "Line {line} has the sign `{sign}`, which Python does not know. It needs `{plain}` from the keyboard.";
    pasted_power(line, raised) = "Line {line} has a small raised `{raised}`. Python writes a power with `**`, as in `2 ** n`.";
    repair_label() = "Fix it for me";
}

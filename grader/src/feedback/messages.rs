//! Every sentence that the grader shows a student. Backticks mark code.

use crate::sentence::sentences;

sentences! {
    passed(count) = "All {count} tests passed. Well done!";
    passed_the_test() = "The test passed. Well done!";

    // In place of a value.
    got_not_run() = "not run";
    got_nothing() = "nothing";
    got_too_slow() = "too slow";
    got_out_of_memory() = "out of memory";
    got_too_much_output() = "too much output";
    got_stopped() = "stopped";
    got_rejected() = "not right yet";
    raises(kind) = "raises {kind}";
    not_the_same(shown) = "{shown} (a different one)";
    no_output() = "(nothing)";
    no_file() = "(no such file)";
    empty_line() = "(empty line)";
    a_drawing() = "the right picture";
    another_drawing() = "a different picture";
    a_right_game() = "as in the task";
    no_error() = "no error";

    // In place of a call.
    no_input() = "(no input)";
    a_game() = "a game";
    a_game_with(values) = "a game ({values})";

    // Over a failing case.
    lines_caption() = "The first line that differs is marked.";
    file_caption(name) = "The first line of {name} that differs is marked.";
    script_caption() = "The test, up to the first line that goes wrong";
    conversation_caption() = "How the game went";
    drawing_caption() = "Your drawing, over the right one in grey";

    // Notes.
    note_whole_float() = "Some answers came back like `4.0` instead of `4`. That counts, but numbers with a point get rounded when they are very big. `//` divides and keeps a whole number.";
    note_top_level_input(line, name) = "Line {line} asks for input, and nobody types during a test. The program stopped there, and `{name}` was tested anyway.";
    note_top_level_exit(line, name) = "Line {line} ends the program. `{name}` was ready by then, so it was tested anyway.";
    note_top_level_error(line, kind, name) = "Line {line} stopped with an error (`{kind}`). `{name}` was ready by then, so it was tested anyway. Press Run to see the error.";
    note_input_before_script(line) = "Line {line} asks for input, and nobody types during a test. The program stopped there, and what comes before it was tested.";
    note_error_before_script(line, kind) = "Line {line} stopped the program (`{kind}`). What comes before it was tested. Press Run to see why it stopped.";
    note_endless_trial(line) = "Your own call on line {line} does not finish, so the tests left it out. Is it trying a value that the task does not allow? Run will still get stuck there.";

    // Rules.
    rule_broken(line) = "Line {line} breaks a rule of this exercise.";
    rule_not_followed() = "Your code does not follow a rule of this exercise yet.";
    do_not_use(name) = "Do not use `{name}`.";
    do_use(name) = "Use `{name}`.";
    no_such_loop(keyword) = "Do not use a `{keyword}` loop.";
    use_such_loop(keyword) = "Use a `{keyword}` loop.";
    no_loop() = "Do not use a loop, with `for` or with `while`.";
    use_loop() = "Use a loop, with `for` or with `while`.";
    no_recursion() = "Do not use recursion: no function may call itself.";
    use_recursion() = "Use recursion: a function has to call itself.";
    no_comprehension() = "Do not use a comprehension, like `[n * n for n in numbers]`.";
    use_comprehension() = "Use a comprehension, like `[n * n for n in numbers]`.";
    no_slice() = "Do not use a slice, like `word[1:3]`.";
    use_slice() = "Use a slice, like `word[1:3]`.";
    no_f_string() = "Do not use an f-string, like `f'Hi {{name}}'`.";
    use_f_string() = "Use an f-string, like `f'Hi {{name}}'`.";

    // Printed lines.
    wrong_output(got, expected) = "Your program said `{got}`, but it should say `{expected}`.";
    wrong_line(line, got, expected) = "Line {line} of your output is `{got}`, but it should be `{expected}`.";
    missing_line(line, expected) = "Your output stops too early. Line {line} should be `{expected}`.";
    extra_line(line, got) = "Your output has more than it should. Line {line}, `{got}`, should not be there.";
    printed_nothing(expected) = "Nothing was printed. The output should start with `{expected}`.";
    returned_instead() = "Your code gave a value back with `return`, but here it has to `print`.";
    question_printed() = "If that line is your question, put it inside the brackets of `input()`.";
    printed_other_numbers(got, expected) = "The numbers that your program printed are `{got}`, but they should be `{expected}`. The words around them do not matter.";
    printed_no_numbers(expected) = "Your program printed no number. It should print `{expected}`, in any words.";
    printed_extra_numbers(got) = "Your program printed `{got}`, but here it should print no number.";

    // Written files.
    file_not_written(name) = "Your program has to write a file called `{name}`, and there is none when it ends.";
    file_not_wanted(name) = "Here there should be no file called `{name}` when your program ends.";
    wrong_line_in_file(line, name, got, expected) = "Line {line} of `{name}` is `{got}`, but it should be `{expected}`.";
    missing_line_in_file(name, line, expected) = "`{name}` stops too early. Line {line} should be `{expected}`.";
    extra_line_in_file(name, line, got) = "`{name}` has more than it should. Line {line}, `{got}`, should not be there.";

    // Drawings.
    drew_nothing() = "Your turtle drew nothing. Is its pen down, and does it move?";
    drew_wrong_words() = "The shapes are right, but the words in your picture are not.";
    drew_words_elsewhere() = "The shapes and the words are right, but some words are in the wrong places.";
    drew_wrong_colors() = "The shapes are right, but the colours are not.";
    drew_wrong_widths() = "The shapes are right, but the lines are too thick or too thin.";
    drew_elsewhere() = "Your picture is right, but it is in the wrong place. Check where the turtle starts, and which way it turns.";
    drew_too_little() = "What you drew is right, but part of the picture is missing.";
    drew_too_much() = "Your picture has the right parts, and something extra. `penup()` lets the turtle move without drawing.";
    drew_something_else() = "Your picture is not the right one yet. Follow your turtle, and find where it first leaves the grey.";

    // A script's own lines.
    test_needs_name(name) = "The tests need something called `{name}`, and your code has none.";
    test_needs_other_name(name, guess) = "The tests need something called `{name}`, and your code has none. Is it `{guess}`? The name has to match exactly.";
    test_needs_attribute(part, class) = "The test uses `.{part}`, which your `{class}` does not have. A value is kept with `self.{part} = …`, and a method starts with `def {part}(self`.";
    test_needs_other_attribute(part, class, guess) = "The test uses `.{part}`, which your `{class}` does not have. Is it `{guess}`? The name has to match exactly.";
    test_needs_init() = "The test makes an object with some values, but your class takes none. It needs a method called `__init__`, with two underscores on each side.";
    test_needs_file(name) = "The test looks for a file called `{name}`, and your code has not written it.";
    test_call_does_not_fit() = "The test's call does not fit the parameters in your `def`. Count them. In a class, each method has `self` first.";
    test_got_none() = "The test was given `None`, which means \"nothing\", where it needs a value. Does your function end without a `return`?";
    test_line_failed(kind) = "A line of the test could not work with what your code gave it (`{kind}`).";

    // Hidden tests.
    hidden_wrong_answer() = "Your code gave a wrong answer in at least one hidden test. Read the task again: is there an unusual case that you have not tried?";
    hidden_wrong_answer_on_other_files() = "Your code gave a wrong answer in a hidden test, which has other data in its files. Does your code work out its answer from all that it reads?";
    hidden_error_on_line(line, kind) = "In a hidden test, line {line} stopped with an error: `{kind}`.";
    hidden_error(kind) = "A hidden test stopped with an error: `{kind}`.";
    hidden_other_error() = "In a hidden test, your code stopped with an error.";
    think_of_unusual_cases() = "Read the task again: which unusual case could cause that?";
    in_hidden_test() = "This happened in a hidden test.";

    // Wrong answers.
    call_gave(call, got, answer) = "`{call}` gave `{got}`, but {answer}.";
    program_said(typed, got, answer) = "When it was given `{typed}`, your program said `{got}`, but {answer}.";
    answer_is(expected) = "the answer is `{expected}`";
    call_rejected(call) = "The answer of `{call}` is not right yet.";
    program_rejected(typed) = "When it was given `{typed}`, your program's answer was not right yet.";
    printed_instead(call) = "`{call}` printed something, but gave nothing back. `print` only shows a value on the screen. Use `return` to hand it to the tests.";
    returned_nothing(call) = "`{call}` gave nothing back (`None`). Check that every way through your function ends at a `return` with the answer.";
    is_none(value) = "`{value}` is `None`, which means \"nothing\". Check where it gets its value.";
    should_give_nothing(call, got) = "`{call}` gave `{got}`, but it should give nothing back. Does the task ask for a `return` here?";
    should_raise(call, got, kind) = "`{call}` gave `{got}`, but it should raise `{kind}`.";
    raised_nothing(call, kind) = "`{call}` should raise `{kind}`, but it raised nothing.";
    needs_str() = "To say how an object is printed, give its class a `__str__` method that returns the text.";
    needs_repr() = "To say how an object is shown, give its class a `__repr__` method that returns the text.";
    wrong_attribute(class, name, got, expected) = "In your `{class}`, `{name}` is `{got}`, and it should be `{expected}`.";
    should_raise_another(kind) = "Here it should raise `{kind}`.";
    game_rejected() = "The game did not go as the task says. Read how it went, and compare it with the task.";
    said_nothing() = "Your program said nothing. Make it say the answer at the end.";
    said_no_number(typed, line) = "When it was given `{typed}`, the last thing your program said was \"{line}\". The tests look for the answer there, and it has no number in it.";
    several_numbers(line) = "Your last line was \"{line}\". It holds several numbers, and the tests read only the last number in the last line.";
    read_as_one(text, number) = "The tests read your `{text}` as one number, `{number}`. If you meant two, put a space between them.";
    read_as_two(text) = "The tests read your `{text}` as two numbers, and use the second. Write a decimal with a point, like `3.5`.";
    wrong_capitals() = "Capital letters matter.";
    wrong_spaces() = "Spaces matter. Each `␣` stands for one.";
    look_alike() = "They look alike, but one character is not the same. If you pasted it, type it yourself.";
    wrong_length(got, expected) = "The number of items is {got}, and it should be {expected}.";
    wanted_whole_number() = "The answer is a whole number. `/` gives a number with a point, and `//` keeps it whole.";
    wanted_number_not_text() = "The quotes show that you gave back text. The answer is a number.";
    wanted_number_not_bool() = "The answer is a number, not `True` or `False`.";
    wanted_bool() = "The answer is `True` or `False`, with no quotes. A comparison, like `count == 1`, gives one of those.";
    wanted_text() = "The answer is text, in quotes, not a number.";
    wanted_list() = "The answer is a list, in square brackets.";
    wanted_tuple() = "The answer is a tuple, in round brackets.";
    wanted_one_value() = "Give back the value on its own, not inside brackets.";
    wanted_plain_value() = "The tests can only check plain values, such as numbers, text and lists.";
    caret_is_not_power(line) = "Look at the `^` on line {line}: in Python it does not mean \"to the power of\". That is `**`, as in `2 ** 3`.";
    slash_is_not_whole(line) = "Look at the `/` on line {line}: it gives a number with a point, and big ones get rounded. `//` divides and stays a whole number.";
    keeps_state_in_call(call, expected, got) = "`{call}` gives the right answer, `{expected}`, on its own. After other calls it gave `{got}`. So your function remembers something between calls. Is there a variable outside the function that should start afresh inside it?";
    keeps_state() = "A test that you failed passes when it runs on its own. So your code remembers something between calls, or leaves something to chance. Is there a variable outside the function that should start afresh inside it?";
    remembers_own_call(line) = "It is right without your own call on line {line}. So your function remembers that earlier call. Is there a variable outside the function that should start afresh inside it?";
    not_in_table() = "Your code lists its answers one by one, and this one is not among them. The tests go on further than any table can. Look at your answers: which rule do they follow?";
    in_call(call) = "This happened in `{call}`.";
    given(typed) = "This happened when it was given `{typed}`.";

    // The function itself.
    missing_function(name) = "The tests need a function called `{name}`, and there is none. Start one with `def {name}(`.";
    misnamed_function(name, found) = "The tests need a function called `{name}`, and yours is called `{found}`. The name has to match exactly.";
    function_is_indented(name) = "The tests cannot find `{name}`, because it is tucked inside something else. Move its `def` to the very start of the line.";
    function_was_replaced(name) = "`{name}` is no longer a function by the end of your program. Is the same name used for a variable?";
    exited_before_function(name) = "Your program ends on this line, before Python has read `{name}`. Remove the line, or move it below the function.";
    asked_before_function(name) = "This line asks for input before Python has read `{name}`, and nobody types during a test. Move it below the function.";
    one_value() = "1 value";
    values(count) = "{count} values";
    wrong_parameters(name, values, call) = "The tests give `{name}` {values}, as in `{call}`, but yours has a different number of parameters.";
    start_function_like(heading) = "Its first line should be `{heading}`";

    // Limits.
    slow_loop(line) = "Your code was still going round the loop on line {line} when time ran out. Either the loop never ends, or it has far too many turns to take.";
    stuck_loop(line, variables) = "Your code was still going round the loop on line {line} when time ran out. Nothing inside the loop changes {variables}, so it never ends.";
    loop_without_exit(line) = "Your code was still going round the loop on line {line} when time ran out. Its test is always true, and there is no `break` or `return` inside, so it never ends.";
    slow_loop_block() = "Your program was still going round the marked loop when time ran out. Either the loop never ends, or it has far too many turns to take.";
    slow_line(line) = "Your code was still busy on line {line} when time ran out. It has far too much to do.";
    too_slow() = "Your code was still working when time ran out. Either it never ends, or it has far too much to do.";
    too_slow_in_total() = "No test was too slow by itself, but together they took too long. Look for a way that does less work each time.";
    prints_too_much_in_total() = "Your code prints so much that the tests could not finish. They run it many times over. Take out the prints that you do not need, and test it again.";
    too_much_output_in_total() = "No test was too much by itself, but in all of them together your code printed, drew or gave back too much. Is there something that the task does not ask for?";
    out_of_memory_in_total() = "No test needed too much memory by itself, but together they did. Is there a list or a dictionary outside the function that grows with every call?";
    out_of_memory() = "Your code tried to keep more than the computer has room for. Is a list, a text or a number growing huge? Look for a way that does not store everything.";
    too_much_output() = "Your code printed so much that it was stopped. Is it printing inside a loop that goes on far too long?";
    too_deep() = "Python had to stop, because of too much recursion: calls inside calls, or things inside things, too many levels deep.";
    too_much_drawing() = "Your turtle drew so much that it was stopped. Is it inside a loop that goes on far too long?";
    too_much_paint() = "Your turtle used too much paint for the tests to check: enough to cover the whole picture 3,000 times. Is it painting the same place again and again?";
    unavailable() = "Your code tried to use the network or another program. There are none here.";
    no_other_programs() = "This line tries to run another program, and there are none here. Only clearing the screen is allowed. Take the line out.";
    crashed() = "Your code made Python itself stop before it had an answer.";

    // Syntax.
    missing_colon(line) = "Line {line} needs a colon `:` at its end.";
    mixed_tabs(line) = "Line {line} does not line up, because some lines start with a tab and others with spaces. They look alike, but not to Python. Delete the gap at the start and use spaces only.";
    needs_indent(line) = "After a line that ends in `:`, the next line has to be indented. Look at line {line}, and start it with four more spaces.";
    needs_body(line) = "Line {line} ends in `:`, and has nothing under it. Put something under it: at least one line, which starts with four more spaces.";
    unexpected_indent(line) = "Line {line} is indented further than Python expects. Line it up with the line above.";
    uneven_indent(line) = "The indentation of line {line} does not match any line above it. Lines that belong together start with the same number of spaces.";
    else_if(line) = "On line {line}, write `elif`. That is how Python spells \"else if\".";
    else_with_condition(line) = "The `else` on line {line} cannot have a condition. Write `else:` alone, or use `elif`.";
    single_equals(line) = "Look at the `=` on line {line}. One `=` gives a name a value, and two, `==`, ask whether things are equal.";
    unclosed_bracket(line) = "A bracket opens on line {line} and never closes.";
    unmatched_bracket(line) = "A bracket closes on line {line} with no partner of its own kind to open it.";
    unclosed_quote(line) = "Some text starts with a quote on line {line}, and the quote that should end it is missing.";
    print_needs_brackets(line) = "On line {line}, `print` needs brackets, like `print(x)`.";
    return_outside(line) = "The `return` on line {line} is outside any function. Indent it so that it is inside yours.";
    number_touches_name(line) = "On line {line}, a number runs into a name. To multiply, write `*`, as in `2 * n`.";
    missing_comma(line) = "On line {line}, two things stand side by side. Is a comma or a sign missing between them?";
    invalid_character(line) = "Line {line} has a character that Python cannot use. Type the line again.";
    misspelt_keyword(line, guess) = "Python cannot read line {line}. Did you mean `{guess}`?";
    invalid_syntax(line) = "Python cannot read line {line}. Look for a missing or extra sign there, or at the end of the line before.";
    too_nested() = "Python cannot read this program. It may have too many brackets inside brackets.";

    // Pasted characters.
    curly_quote(line, quote) = "Line {line} has a curly quote, `{quote}`. Tablets and word processors make those, but Python needs straight quotes.";
    no_break_space(line) = "Line {line} has a no-break space. It looks like a space, but Python needs the ordinary kind. These come from pasting.";
    invisible_character(line) = "Line {line} has an invisible character that Python cannot read. These come from pasting.";
    pasted_sign(line, sign, plain) = "Line {line} has the sign `{sign}`, which Python does not know. It needs `{plain}` from the keyboard.";
    pasted_power(line, raised) = "Line {line} has a small raised `{raised}`. Python writes a power with `**`, as in `2 ** n`.";
    repair_label() = "Fix it for me";

    // Exceptions.
    misspelt_name(name, guess) = "Python does not know the name `{name}`. Did you mean `{guess}`?";
    unknown_name(name) = "Python does not know the name `{name}`. Check its spelling, and that it gets a value before this line.";
    name_needs_quotes(name) = "Python does not know the name `{name}`. If you mean the letter, put it in quotes: `'{name}'`.";
    forgot_import(name) = "Python does not know the name `{name}`. If you mean the module, put `import {name}` at the top.";
    no_value_yet(name) = "`{name}` is used before it has a value inside the function. Give it a starting value there first.";
    endless_recursion() = "Your function keeps calling itself, and the recursion does not stop in time. It needs a simplest case that returns without another call, and every call has to get closer to it.";
    divided_by_zero() = "This divides by zero, which has no answer.";
    pop_from_empty() = "This line takes something from a list that is empty.";
    no_such_index() = "This line asks for a place past the end of a list or a text. Places count from 0, so three items are at 0, 1 and 2.";
    no_such_key(key) = "This line looks up `{key}`, which is not in the dictionary.";
    used_none() = "This line uses `None`, which means \"nothing\". That often comes from a function that ends without a `return`.";
    misspelt_part(guess) = "Python cannot find one of the names on this line. Did you mean `{guess}`?";
    unknown_attribute() = "This kind of value does not have the name that follows the dot. Check the spelling, and what the value really is.";
    no_such_module(name) = "There is no module called `{name}` here. Check its spelling. Modules that need a screen, or have to be installed, are not available.";
    float_index() = "A place in a list or a text has to be a whole number, and this one has a point. `/` always makes those, and `//` does not.";
    float_for_integer() = "This line needs a whole number, and got one with a point. `/` always makes those, and `//` does not.";
    not_a_function() = "Something on this line is followed by brackets, but is not a function.";
    not_callable() = "It is followed by brackets, but is not a function. To multiply, write `*`, as in `2 * (n + 1)`.";
    round_for_square() = "It is followed by round brackets, but is not a function. To pick one item, use square brackets, as in `names[0]`.";
    builtin_reused(name) = "The name `{name}` has been reused for a variable, so it no longer means Python's own `{name}`. Give the variable another name.";
    wrong_arguments() = "This line calls a function with the wrong number of values. Compare it with the parameters in that function's `def`.";
    text_and_number() = "This line mixes text with a number. `int(...)` turns text into a number, and `str(...)` does the opposite.";
    wrong_type() = "This line uses a value of the wrong kind.";
    not_a_number(text) = "\"{text}\" is not the kind of number that is needed here. Use digits only, like 12.";
    too_many_digits() = "This number has over 4,300 digits, and Python will not write it out.";
    over_32_bits() = "Numbers can be any size here, but a list or a `range` cannot be counted or picked from past about 2 billion items. Look for a way that does not need them all.";
    too_big_for_float() = "This number is too big to have a point. Keep to whole numbers, with `//` and `**`.";
    no_more_input() = "This line asks for input, but there is nothing more to read.";
    values_come_as_parameters() = "In a test, a function gets its values through its parameters.";
    asks_in_a_test() = "It asks more often than the test types: nobody types during this test. Leave out a menu or a \"Press Enter\" here.";
    asks_too_often() = "Your program asks more often than the test types. Ask only for what the task says, with no \"Press Enter\" at the end.";
    raised_on_purpose(kind) = "Your code raised `{kind}` here, and nothing caught it.";
    no_such_file(name) = "There is no file called `{name}`. Check its spelling and its capital letters. To make a new file, open it with `'w'`.";
    file_exists(name) = "There is already a file or a folder called `{name}`.";
    is_a_folder(name) = "`{name}` is a folder, and this line needs a file.";
    folder_not_empty() = "This folder still has something in it, so it cannot be removed or replaced.";
    too_many_open_files() = "Your program has too many files open at once. Close each one when you have finished with it.";
    file_not_writable() = "This file was opened for reading. To write to it, open it with `'w'`, or with `'a'` to add to its end.";
    file_not_readable() = "This file was opened for writing. To read it, open it again with `'r'`.";
    file_is_closed() = "This file has been closed. Is this line after the `with` block, when it should be inside?";
    write_needs_text() = "`write` takes one piece of text. `str(...)` turns a number into text.";
    files_too_big() = "Your program wrote more than there is room for: 100 files, and 4 MiB in all. Is it writing inside a loop that goes on far too long?";
    no_time_zones() = "There is no list of time zones here. Give the difference from UTC instead, as in `timezone(timedelta(hours=1))`.";
    turtle_color() = "The turtle does not know this colour. Use a name like `'orange'`, or three numbers from 0 to 1. After `colormode(255)` they go up to 255.";
    turtle_events() = "The turtle can draw here, but it cannot wait for keys, clicks or timers.";
    turtle_pictures() = "The turtle can draw here, but it cannot load or save picture files.";
    exited() = "This line ends the program early.";
    assertion_failed() = "The `assert` on this line is not true.";
    other_error(kind) = "Python stopped on this line with an error: `{kind}`.";

    // The values in an exception.
    index_in_empty(list, asked) = "`{list}` is empty, and this line asked for `{asked}`.";
    index_past_one_item(list, asked) = "`{list}` has 1 item, and this line asked for `{asked}`. Places count from 0, so its only place is 0.";
    index_past_items(list, length, asked, last) = "`{list}` has {length} items, and this line asked for `{asked}`. Places count from 0, so the last is {last}.";
    index_past_one_character(text, asked) = "`{text}` has 1 character, and this line asked for `{asked}`. Places count from 0, so its only place is 0.";
    index_past_characters(text, length, asked, last) = "`{text}` has {length} characters, and this line asked for `{asked}`. Places count from 0, so the last is {last}.";
    no_keys(key, dictionary) = "This line looks up `{key}`, but the dictionary `{dictionary}` is empty.";
    has_other_keys(key, dictionary, keys) = "This line looks up `{key}`, which is not in the dictionary `{dictionary}`. Its keys are `{keys}`.";
    literal_text(code) = "`{code}` is text.";
    literal_number(code) = "`{code}` is a number.";
    is_text(code, value) = "`{code}` is the text `{value}`.";
    is_number(code, value) = "`{code}` is the number `{value}`.";
    is_list(code, value) = "`{code}` is the list `{value}`.";
    is_tuple(code, value) = "`{code}` is the tuple `{value}`.";
    is_dictionary(code, value) = "`{code}` is the dictionary `{value}`.";
    is_value(code, value) = "`{code}` is `{value}`.";
    is_object(code, class) = "`{code}` is of the type `{class}`.";
    is_function(code) = "`{code}` is a function, and only round brackets after its name make it run.";
    variable_is_none(code) = "On this line `{code}` is `None`, which means \"nothing\".";
    call_gave_none(call) = "On this line `{call}` gave `None`, which means \"nothing\".";
    none_came_from(call, line) = "It got that from `{call}` on line {line}.";
    none_was_passed(line) = "It got that from the call on line {line}.";
    find_the_none() = "Look at where it gets its value. A function that ends without a `return` gives `None`.";
    ends_without_return() = "A function gives `None` when it ends without a `return`.";
    changes_in_place(method) = "`{method}` changes what it is used on, and gives nothing back. Use it on a line of its own.";
    get_gives_none() = "`get` gives `None` when the key is not in the dictionary.";
    print_gives_none() = "`print` only shows a value, and gives nothing back.";

    // Slips.
    return_in_loop(line) = "The `return` on line {line} is inside the loop. It ends the whole function, so the loop cannot finish its turns.";
    after_return(unreached, line) = "Line {unreached} is never reached, because the `return` on line {line} ends the function first.";
    unreachable(line, earlier) = "The branch on line {line} is never reached: whenever its test is true, an earlier one is true first, like the one on line {earlier}. The order of the tests matters.";
    unreachable_block() = "One branch of the marked block is never reached: whenever its test is true, an earlier one is true first. The order of the tests matters.";
    dropped(line, code) = "Line {line} works out `{code}`, but the result is dropped. To use it, keep it in a variable with `=`, or `return` it.";
    compares_only(line) = "Line {line} asks a question with `==`, and the result is dropped. To change a variable, use one `=`.";
    or_constant(line, word, bare, whole) = "On line {line}, each side of `{word}` has to be a whole comparison. Python does not compare `{bare}` with anything, so write it out in full: `{whole}`.";
    input_is_text(asked, line) = "`input()` on line {asked} gives text, even when digits are typed, and line {line} uses it as a number. `int(...)` turns text into a number.";
    no_self_parameter(method, line) = "The method `{method}` on line {line} has no `self`. Python gives a method its object first, so `self` has to be its first parameter.";
    no_self_before(name, line) = "`{name}` on line {line} has no `self.` before it. Without that, it is a name in this one method, and not the object's own.";
    special_method(written, line, meant) = "Python never calls `{written}` on line {line} by itself. The special name is `{meant}`, with two underscores on each side.";
    no_brackets(name, line) = "`{name}` on line {line} has no brackets, so it is never called. To call it, write `{name}()`.";
    builtin_reused_on(name, line) = "The name `{name}` has been reused for a variable on line {line}, so it no longer means Python's own `{name}`. Give the variable another name.";

    // Exceptions, for blocks.
    block_variable_not_set() = "This block uses a variable that has no value yet. Set it first.";
    block_asks_again() = "This block asks a question, but the test has no more answers. Ask only for what the task says.";
    block_text_and_number() = "This block mixes text with a number. Does your ask block ask for a number?";
    block_number_too_big() = "The number in this block has grown too big to work with.";
    block_failed() = "This block could not do its job with the values that it was given.";

    // The work curve.
    curve_empty() = "There is nothing to draw yet, because your code does not finish even the smallest size.";
    curve_not_passing(last, unit) = "Your code gets all the way to {last} {unit}, but it does not pass the tests yet. Doing little work only counts when the answers are right, so get them right first.";
    curve_good(last, unit) = "Your code gets all the way to {last} {unit}, with about as little work as a good solution.";
    curve_slower(last, unit, times) = "Your code gets all the way to {last} {unit}. There it does about {times} times the work of a good solution.";
    curve_doubling(unit, grows, stopped, last, time) = "Each time the number of {unit} goes up by one, your code's work {grows}. It was stopped at {stopped} {unit}. At this rate, {last} {unit} would take {time}.";
    curve_stopped(stopped, unit) = "Your code did not finish with {stopped} {unit}, so the line ends there.";
    doubles() = "doubles";
    multiplies_by(factor) = "is multiplied by about {factor}";
    a_second_or_so() = "a second or so";
    seconds(count) = "about {count} seconds";
    minutes(count) = "about {count} minutes";
    hours(count) = "about {count} hours";
    days(count) = "about {count} days";
    years(count) = "about {count} years";
    longer_than_the_universe() = "longer than the universe has existed";
}

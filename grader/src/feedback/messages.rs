//! Every sentence that the grader shows a student. Backticks mark code.

use crate::sentence::sentences;

sentences! {
    passed(count) = "All {count} tests passed. Well done!";
    passed_the_test() = "The test passed. Well done!";

    examples_passed() = "Your answer gets the examples right. It will be marked on other tests too.";
    an_example_fails() = "One of the examples goes wrong.";

    // In place of a value.
    got_not_run() = "not run";
    got_nothing() = "nothing";
    got_unfinished() = "did not finish";
    got_out_of_memory() = "out of memory";
    got_too_much_output() = "too much output";
    got_stopped() = "stopped";
    got_rejected() = "not right yet";
    raises(kind) = "raises {kind}";
    not_the_same(shown) = "{shown} (a different one)";
    no_output() = "(nothing)";
    no_numbers() = "no numbers";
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
    note_printed_float() = "Your program printed numbers like `4.0` instead of `4`. That counts.";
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

    // A script's own lines.
    test_needs_name(name) = "The tests need something called `{name}`, and your code has none.";
    is_it_called(guess) = "Is it `{guess}`? The name has to match exactly.";
    test_needs_attribute(part, class) = "The test uses `.{part}`, which your `{class}` does not have.";
    how_to_add(part) = "A value is kept with `self.{part} = …`, and a method starts with `def {part}(self`.";
    test_needs_class(name) = "The tests need `{name}` to be a class, and yours is a function. Start it with `class {name}:`.";
    method_outside_class(part, line, class) = "The `def` on line {line} is not lined up with the methods of `{class}`, so `{part}` is not one of them. Indent it one step more than `class`.";
    method_hidden(part, line) = "Line {line} keeps a value as `self.{part}`, which hides the method `{part}`. Give the value another name.";
    test_needs_init() = "The test makes an object with some values, but your class takes none. It needs a method called `__init__`, with two underscores on each side.";
    test_needs_file(name) = "The test looks for a file called `{name}`, and your code has not written it.";
    test_call_does_not_fit(name) = "The test's call does not fit the parameters of your `{name}`. Count them.";
    test_got_none() = "The test was given `None`, which means \"nothing\", where it needs a value.";
    test_got_other_kind(part, class) = "The test uses `.{part}`, but your code gave it a value of the type `{class}`, which has none.";
    test_line_failed(kind) = "A line of the test could not work with what your code gave it (`{kind}`).";

    // Hidden tests.
    hidden_wrong_answer() = "Your code gave a wrong answer in at least one hidden test. Read the task again: is there an unusual case that you have not tried?";
    hidden_wrong_answer_on_other_files() = "Your code gave a wrong answer in a hidden test, which has other data in its files. Your code has to work for any such data.";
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
    program_rejected() = "What your program printed is not right yet.";
    printed_instead(call) = "`{call}` printed something, but gave nothing back. The tests look only at what `return` gives.";
    returned_nothing(call) = "`{call}` gave nothing back (`None`).";
    is_none(value) = "`{value}` is `None`, which means \"nothing\". Check where it gets its value.";
    should_give_nothing(call, got) = "`{call}` gave `{got}`, but it should give nothing back.";
    should_raise(call, got, kind) = "`{call}` gave `{got}`, but it should raise `{kind}`.";
    raised_nothing(call, kind) = "`{call}` should raise `{kind}`, but it raised nothing.";
    printed_for_raise() = "It printed a message, and that is not an error. Use `raise`.";
    needs_str() = "To say how an object is printed, give its class a `__str__` method that returns the text.";
    needs_repr() = "To say how an object is shown, give its class a `__repr__` method that returns the text.";
    wrong_attribute(class, name, got, expected) = "In your `{class}`, `{name}` is `{got}`, and it should be `{expected}`.";
    should_raise_another(kind) = "Here it should raise `{kind}`.";
    game_rejected() = "The game did not go as the task says. Read how it went, and compare it with the task.";
    said_nothing() = "Your program said nothing. It has to say the answer at the end.";
    said_no_number(typed, line) = "When it was given `{typed}`, the last thing your program said was \"{line}\". The answer is a number, and it said none.";
    several_numbers(line) = "Your line \"{line}\" holds several numbers, and the tests read only the last number that you print.";
    read_as_one(text, number) = "The tests read your `{text}` as one number, `{number}`. If you meant two, put a space between them.";
    read_as_two_at_a_space(text) = "The tests read your `{text}` as two numbers, because of the space. If you meant one, leave the space out.";
    read_as_two(text) = "The tests read your `{text}` as two numbers, and use the second. Write a decimal with a point, like `3.5`.";
    wrong_capitals() = "Capital letters matter.";
    wrong_spaces() = "Spaces matter. Where they differ, each `␣` stands for one.";
    look_alike() = "They look alike, but one character is not the same. If you pasted it, type it yourself.";
    wrong_length(got, expected) = "The number of items is {got}, and it should be {expected}.";
    wanted_whole_number() = "The answer is a whole number, with no point.";
    wanted_number_not_text() = "The quotes show that you gave back text. The answer is a number.";
    wanted_number_not_bool() = "The answer is a number, not `True` or `False`.";
    wanted_bool() = "The answer is `True` or `False`, with no quotes. A comparison, like `count == 1`, gives one of those.";
    wanted_text() = "The answer is text, in quotes, not a number.";
    wanted_list() = "The answer is a list, in square brackets.";
    wanted_tuple() = "The answer is a tuple, in round brackets.";
    wanted_one_value() = "Give back the value on its own, not inside brackets.";
    wanted_one_text() = "Commas give back several values, and the answer is one text. Join its parts with `+`.";
    wanted_plain_value() = "The tests can only check plain values, such as numbers, text and lists.";
    caret_is_not_power(line) = "Look at the `^` on line {line}: in Python it does not mean \"to the power of\". That is `**`, as in `2 ** 3`.";
    slash_is_not_whole(line) = "Look at the `/` on line {line}: it gives a number with a point, as `7 / 2` gives `3.5`, and very big ones get rounded. `//` divides and stays a whole number.";
    keeps_state_in_call(call, expected, got) = "`{call}` gives the right answer, `{expected}`, on its own. After other calls it gave `{got}`. So your function remembers something between calls, or leaves something to chance.";
    keeps_state() = "A test that you failed passes when it runs on its own. So your code remembers something between calls, or leaves something to chance.";
    kept_outside(name, line) = "`{name}` is made outside the function, on line {line}, so it does not start afresh with each call.";
    shared_default(name, line) = "The default value of `{name}`, on line {line}, is made only once, so every call shares it.";
    remembers_own_call(line) = "It is right without your own call on line {line}. So your function remembers that earlier call.";
    not_in_table() = "Your code lists its answers one by one, and this one is not among them. The tests go on further than any table can. Look at your answers: which rule do they follow?";
    in_call(call) = "This happened in `{call}`.";
    given(typed) = "This happened when it was given `{typed}`.";

    // The function itself.
    missing_function(name) = "The tests need a function called `{name}`, and there is none. Start one with `def {name}(`.";
    misnamed_function(name, found) = "The tests need a function called `{name}`, and yours is called `{found}`. The name has to match exactly.";
    function_is_indented(name) = "The tests cannot find `{name}`, because it is tucked inside something else. Move its `def` to the very start of the line.";
    function_was_replaced(name) = "`{name}` is no longer a function by the end of your program. Something else has been given that name.";
    exited_before_function(name) = "Your program ends on this line, before Python has read `{name}`. Remove the line, or move it below the function.";
    asked_before_function(name) = "This line asks for input before Python has read `{name}`, and nobody types during a test. Move it below the function.";
    one_value() = "1 value";
    values(count) = "{count} values";
    wrong_parameters(name, values, call) = "The tests give `{name}` {values}, as in `{call}`, but yours has a different number of parameters.";
    start_function_like(heading) = "Its first line should be `{heading}`";

    // Limits.
    slow_loop(line) = "Your code was still going round the loop on line {line} when time ran out. Either the loop never ends, or it has far too many turns to take.";
    stopped_in_loop(line) = "Your code was still going round the loop on line {line} when it was stopped.";
    stuck_loop(variables) = "Nothing inside the loop changes {variables}, so it never ends.";
    loop_takes_one_way() = "Each turn runs the same lines, and they change nothing that its conditions depend on, so it never ends.";
    stuck_loop_block() = "Your program was still going round the marked loop when it was stopped. Its turns change nothing that its conditions depend on, so it never ends.";
    loop_without_exit() = "Its test is always true, and there is no `break` or `return` inside, so it never ends.";
    slow_loop_block() = "Your program was still going round the marked loop when time ran out. Either the loop never ends, or it has far too many turns to take.";
    slow_line(line) = "Your code was still busy on line {line} when time ran out. It has far too much to do.";
    too_slow() = "Your code was still working when time ran out. Either it never ends, or it has far too much to do.";
    too_slow_in_total() = "No test was too slow by itself, but together they took too long. Look for a way that does less work each time.";
    prints_too_much_in_total() = "Your code prints so much that the tests could not finish. They run it many times over. Take out the prints that you do not need, and test it again.";
    too_much_output_in_total() = "No test was too much by itself, but in all of them together your code printed, drew or gave back too much.";
    out_of_memory_in_total() = "No test needed too much memory by itself, but together they did.";
    out_of_memory() = "Your code tried to keep more than the computer has room for. Look for what grows huge: a list, a text or a number.";
    too_much_output() = "Your code printed so much that it was stopped.";
    still_in_the_loop() = "It was still going round the marked loop.";
    too_deep() = "Python had to stop, because of too much recursion: calls inside calls, or things inside things, too many levels deep.";
    too_much_drawing() = "Your turtle drew so much that it was stopped.";
    too_much_paint() = "Your turtle used too much paint for the tests to check: enough to cover the whole picture 3,000 times.";
    unavailable() = "Your code tried to use the network or another program. There are none here.";
    crashed() = "Your code made Python itself stop before it had an answer.";

    // Input that a test does not have.
    values_come_as_parameters() = "In a test, a function gets its values through its parameters.";
    asks_in_a_test() = "It asks more often than the test types: nobody types during this test.";
    loop_asks_again() = "Your loop asks more often than the test types. Look at what should stop it, and at what it asks in each turn.";
    asks_too_often() = "Your program asks more often than the test types. Ask only for what the task says.";

    // Slips.
    print_for_return(line) = "Line {line} has `print` where it needs `return`. `print` only shows a value, and `return` hands it back.";
    prints_for_returns(line) = "Look at the prints, from line {line} on: they need to be `return`. `print` only shows a value, and `return` hands it back.";
    never_called(name, line) = "The function `{name}` on line {line} is never called, so its lines do not run. Call it at the end, with `{name}()`.";
    quoted_name(name, line) = "On line {line}, `{name}` is in quotes, so it is only that word. For the variable's value, leave the quotes out.";
    needs_f(line) = "The text on line {line} needs an `f` before its first quote. Without that, Python leaves the curly brackets as they are.";
    text_without_quotes(word, line) = "On line {line}, `{word}` has no quotes, so Python takes it for a variable. For the text, write `'{word}'`.";
    equals_plus(line, sign) = "Line {line} has `={sign}`, which forgets the old value. To change it, write `{sign}=`.";
    reset_in_loop(name, line) = "Line {line} is inside the loop, so `{name}` starts again on every turn. It belongs before the loop.";
    reset_again(name, line) = "Line {line} puts `{name}` back to its starting value inside the loop, so what it held by then is lost.";
    parameter_overwritten(name, line) = "Line {line} gives `{name}` a new value, so the one that the function was given is lost. Take that line out.";
    only_in_one_branch(line) = "Line {line} is indented inside the last branch of the `if`, so it runs only there. To run it every time, line it up with the `if`.";
    returns_an_error(line) = "Line {line} only hands the error back, with `return`. To make it happen, use `raise`.";
    print_assigned(line) = "Line {line} has `=` after `print`, which makes a variable and prints nothing. Leave the `=` out.";
    quoted_number(number, line) = "On line {line}, `{number}` is in quotes, so it is text. For the number, leave the quotes out.";
    return_in_loop(line) = "The `return` on line {line} is inside the loop. It ends the whole function, so the loop cannot finish its turns.";
    after_return(unreached, line) = "Line {unreached} is never reached, because the `return` on line {line} ends the function first.";
    unreachable(line, earlier) = "The branch on line {line} is never reached: whenever its test is true, an earlier one is true first, like the one on line {earlier}. The order of the tests matters.";
    unreachable_block() = "One branch of the marked block is never reached: whenever its test is true, an earlier one is true first. The order of the tests matters.";
    dropped(line, code) = "Line {line} works out `{code}`, but the result is dropped. To use it, keep it in a variable with `=`, or `return` it.";
    dropped_at_top(line, code) = "Line {line} works out `{code}`, but the result is dropped. To use it, keep it in a variable with `=`, or `print` it.";
    always_true(line, subject) = "The test on line {line} is always true, because `{subject}` cannot equal both values at once. Use `and` in place of `or`.";
    comma_in_number(line, written, meant) = "On line {line}, Python reads `{written}` as several numbers, because of the comma. Write `{meant}`.";
    needs_brackets(line, mended) = "On line {line}, Python does the parts in another order than you meant. It needs brackets here: `{mended}`.";
    compares_only(line) = "Line {line} asks a question with `==`, and the result is dropped. To change a variable, use one `=`.";
    or_constant(line, word, bare, whole) = "On line {line}, each side of `{word}` has to be a whole comparison. Python does not compare `{bare}` with anything, so write it out in full: `{whole}`.";
    input_is_text(asked, line) = "`input()` on line {asked} gives text, even when digits are typed, and line {line} uses it as a number. `int(...)` turns text into a number.";
    no_self_parameter(method, line) = "The method `{method}` on line {line} has no `self`. Python gives a method its object first, so `self` has to be its first parameter.";
    no_self_before(name, line) = "`{name}` on line {line} has no `self.` before it. Without that, it is a name in this one method, and not the object's own.";
    special_method(written, line, meant) = "Python never calls `{written}` on line {line} by itself. The special name is `{meant}`, with two underscores on each side.";
    no_brackets(name, line) = "`{name}` on line {line} has no brackets, so it is never called. To call it, write `{name}()`.";
    builtin_reused_on(name, line) = "The name `{name}` has been reused for a variable on line {line}, so it no longer means Python's own `{name}`. Give the variable another name.";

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

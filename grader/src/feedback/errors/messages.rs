//! What a student is told of an exception. Backticks mark code.

use crate::sentence::sentences;

sentences! {
    // Names.
    unknown_name(name) = "Python does not know the name `{name}`. Nothing has given it a value by this line.";
    variable_or_text(name) = "Python does not know the name `{name}`. As a variable it needs a value first, and as text it needs quotes.";
    misspelt_own_name(name, guess, line) = "Python does not know the name `{name}`. Did you mean `{guess}`, as on line {line}? The two have to be spelt alike.";
    misspelt_name(name, guess) = "Python does not know the name `{name}`. Did you mean `{guess}`?";
    name_needs_quotes(name) = "Python does not know the name `{name}`. If you mean the letter, put it in quotes: `'{name}'`.";
    builtin_reused(name) = "The name `{name}` has been reused for a variable, so it no longer means Python's own `{name}`. Give the variable another name.";
    forgot_import(name) = "Python does not know the name `{name}`. To use the module, put `import {name}` at the top.";
    needs_module(name, module) = "`{name}` belongs to the module `{module}`. Put `import {module}` at the top, and write `{module}.{name}`.";
    needs_module_name(name, module) = "`{name}` belongs to the module `{module}`, so write `{module}.{name}`.";
    needs_starting_value(name) = "This line works out `{name}` from its old value, but it has none yet. Give it a starting value first.";
    no_value_yet(name, line) = "`{name}` has no value yet. It gets one on line {line}, which has not run by then.";
    defined_later(name, line) = "Python does not know `{name}` yet. Line {line} makes it, and has not run by then.";
    belongs_outside(name, line) = "`{name}` belongs outside the function, where line {line} gives it a value. To change it in here, start the function with `global {name}`. If each call should start afresh, move line {line} inside.";
    belongs_to_method(name, method) = "`{name}` exists only inside `{method}`. To use it in another method, keep it there as `self.{name}`, and write `self.{name}` here.";
    belongs_to_function(name, function) = "`{name}` exists only inside the function `{function}`. A value gets out of a function with `return`, and into one as a parameter.";

    // Types.
    wrong_values() = "Python cannot do this line with the values that it has.";
    sign_does_not_fit(sign) = "Python cannot use `{sign}` between these two values.";
    caret_for_power() = "In Python, `^` does not mean \"to the power of\". That is `**`, as in `r ** 2`.";
    text_and_number() = "This line mixes text with a number. `int(...)` turns text into a number, and `str(...)` does the opposite.";
    code_needs_chr() = "This line joins a number to a text. `ord(...)` gives a letter's code, and `chr(...)` turns a code back into a letter.";
    sign_needs_numbers(sign) = "`{sign}` needs a number on each side, and one side here is text.";
    text_times_text() = "`*` needs a number on one side, and here both sides are text. `int(...)` turns text such as `'3'` into a number.";
    write_needs_text() = "`write` takes one piece of text. `str(...)` turns a number into text.";
    sums_with_text(sign) = "`{sign}` needs numbers, and here both sides are text. `int(...)` turns text into a number.";
    text_for_number() = "This line needs a number, and has text. `int(...)` turns text into a number.";
    list_plus_item() = "`+` can only join a list to another list. To add one item to a list, use `append`.";
    text_is_fixed() = "A text cannot be changed in place. Make a new one from its parts, like `\"b\" + word[1:]`.";
    tuple_is_fixed() = "A tuple cannot be changed in place. A list, in square brackets, can.";
    square_for_round() = "This line has square brackets after a function. To call it, use round ones.";
    has_no_places() = "This line picks an item with square brackets, from a value that has no positions.";
    has_no_length() = "`len` counts items or characters, and this value has none.";
    loop_needs_range() = "A `for` cannot go through a number. To count up to one, use `range(...)`.";
    range_of_items() = "`range` needs a number. `len(...)` gives the number of items in a list or a text.";
    needs_items() = "This line needs several items, such as a list, and has a single value.";
    index_is_no_number() = "A position in a list or a text has to be a whole number.";
    float_index() = "A position in a list or a text has to be a whole number, and this one has a point.";
    float_for_integer() = "This line needs a whole number, and got one with a point.";
    slash_makes_points(line) = "The `/` on line {line} always makes those, and `//` does not.";
    join_needs_text() = "`join` can only join pieces of text. `str(...)` turns a number into text.";
    in_text_needs_text() = "Only text can be looked for in a text.";
    key_can_change() = "A list, a set or a dictionary cannot be a key, or an item of a set. A tuple can.";

    // Calls.
    not_a_function() = "Something on this line is followed by brackets, but is not a function.";
    round_for_square() = "It is followed by round brackets, but is not a function. To pick one item, use square brackets, as in `names[0]`.";
    followed_by_brackets() = "It is followed by brackets, but is not a function.";
    implied_times() = "It is followed by brackets, but is not a function. To multiply, write `*`, as in `2 * (n + 1)`.";
    needs_no_brackets() = "It is not a function, so it needs no `()` after it.";
    module_is_called(name) = "`{name}` is a module, and not a function. A function in it comes after a dot, like `random.randint(1, 6)`.";
    own_function_reused(name) = "That name was your function's, and has been reused for a variable. Give one of them another name than `{name}`.";
    too_few_for_own(name, line) = "This line gives `{name}` fewer values than it has parameters. Compare it with the `def` on line {line}.";
    too_many_for_own(name, line) = "This line gives `{name}` more values than it has parameters. Compare it with the `def` on line {line}.";
    wrong_number_of_values(name) = "This line gives `{name}` the wrong number of values.";
    no_such_parameter(name, keyword) = "`{name}` has no parameter called `{keyword}`.";
    input_takes_one() = "`input` takes only one piece of text. Join the parts with `+`, or use an f-string.";
    class_needs_init(name) = "This line makes a `{name}` with some values, but the class takes none. It needs a method called `__init__`, with two underscores on each side.";
    class_without_brackets(line, name, class) = "Line {line} makes `{name}` the class itself, and not an object. To make an object, put brackets after it: `{class}()`.";
    method_of_class(name) = "`{name}` is the class itself. Call the method on one of its objects, which `{name}(...)` makes.";
    must_return_text(method) = "`{method}` has to return the text, and yours gives nothing back.";
    must_return_length() = "`__len__` has to return the number, and yours can get to its end without a `return`.";
    returns_no_text(method) = "`{method}` has to return text, and yours returns another kind of value. `str(...)` turns it into text.";
    returns_several(method) = "`{method}` has to return one text, and commas make several values. Join the parts in an f-string.";
    init_returns() = "`__init__` cannot return a value. It only sets the object up, with `self.name = …`.";
    returns_wrong_kind(method) = "`{method}` has to return another kind of value than yours does.";
    recursion_without_end(name) = "`{name}` keeps calling itself, and has no `if` to stop the recursion. It needs a base case: a simplest case, which returns without another call.";
    deep_recursion() = "The recursion went too deep: calls inside calls, about a thousand of them. Either it never gets to its base case, or it takes too many calls to get there.";

    // Places, keys and attributes.
    no_such_index() = "This line asks for an item that is not there.";
    takes_from_empty() = "This line takes an item from something that is empty.";
    index_in_empty(list, asked) = "`{list}` is empty, and this line asked for `{asked}`.";
    index_past_one_item(list, asked) = "`{list}` has 1 item, and this line asked for `{asked}`. Positions count from 0, so its only position is 0.";
    index_past_items(list, length, asked, last) = "`{list}` has {length} items, and this line asked for `{asked}`. Positions count from 0, so the last is {last}.";
    index_past_one_character(text, asked) = "`{text}` has 1 character, and this line asked for `{asked}`. Positions count from 0, so its only position is 0.";
    index_past_characters(text, length, asked, last) = "`{text}` has {length} characters, and this line asked for `{asked}`. Positions count from 0, so the last is {last}.";
    no_keys(key, dictionary) = "This line looks up `{key}`, but the dictionary `{dictionary}` is empty.";
    has_other_keys(key, dictionary, keys) = "This line looks up `{key}`, which is not in the dictionary `{dictionary}`. Its keys are `{keys}`.";
    append_to_grow() = "To put an item into an empty list, use `append`.";
    item_for_place(line, name, list) = "The `for` on line {line} makes `{name}` each item of `{list}`, and not its position.";
    no_such_key(key) = "This line looks for `{key}`, which is not there.";
    not_in_set(item, set) = "This line takes `{item}` out of the set `{set}`, but it is not in there.";
    not_in_list() = "This line looks for an item that is not there.";
    no_such_attribute(part) = "What stands before the dot has nothing called `{part}`.";
    did_you_mean(guess) = "Did you mean `{guess}`?";
    adds_otherwise(method) = "To add an item to it, use `{method}`.";
    pop_takes_a_position() = "`pop` takes a position, and this one is not in the list. To take out a value, use `remove`.";
    join_other_way() = "`join` starts with the text that goes between the items, as in `' '.join(words)`.";
    find_is_for_text() = "`find` is for a text. A list has `in` and `index`.";
    length_is_len() = "For its length, use `len(...)`.";
    text_grows_by_plus() = "To add to a text, use `+`.";
    attribute_not_set(line) = "It gets that on line {line}, which has not run for this object by then.";

    // `None`.
    used_none() = "This line uses `None`, which means \"nothing\".";
    variable_is_none(code) = "On this line `{code}` is `None`, which means \"nothing\".";
    call_gave_none(call) = "On this line `{call}` gave `None`, which means \"nothing\".";
    none_came_from(call, line) = "It got that from `{call}` on line {line}.";
    none_was_passed(line) = "It got that from the call on line {line}.";
    changes_in_place(method) = "`{method}` changes what it is used on, and gives nothing back. Use it on a line of its own.";
    get_gives_none() = "`get` gives `None` when the key is not in the dictionary.";
    print_gives_none() = "`print` only shows a value, and gives nothing back.";
    ends_without_return(name) = "`{name}` can get to its end without a `return`, and then it gives `None`.";

    // Values.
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
    is_set(code, value) = "`{code}` is the set `{value}`.";

    // Numbers.
    divided_by_zero() = "This divides by zero, which has no answer.";
    too_many_digits() = "This number has over 4,300 digits, and Python will not write it out.";
    over_32_bits() = "Numbers can be any size here, but a list or a `range` cannot be counted or picked from past about 2 billion items. Look for a way that does not need them all.";
    not_a_number(text) = "\"{text}\" is not the kind of number that is needed here.";
    no_number_at_all(text) = "This line turns text into a number, but \"{text}\" is not a number.";
    loop_needs_items(name) = "This `for` has two names, and `{name}` gives it one thing at a time. A dictionary gives only its keys, unless you write `{name}.items()`.";
    converts_the_question(function) = "This turns the question into a number, and not the answer. Put `input` on the inside: `{function}(input(...))`.";
    not_whole(text) = "\"{text}\" has a point, and `int` reads only whole numbers. `float` reads both kinds.";
    no_digits() = "This line turns text into a number, but the text is empty.";
    too_big_for_float() = "A number on this line has grown too big to work with.";
    too_big_after_slash() = "This number is too big to have a point. `/` always makes one, and `//` does not.";
    uneven_unpacking() = "The number of names on the left is not the number of values that they are given.";
    unsuitable_value() = "A value on this line is of the right kind, but Python cannot use it here.";

    // Files and the system.
    no_such_file(name) = "There is no file called `{name}`.";
    file_is_closed() = "This file has been closed.";
    closed_by_with(line) = "This file has been closed, because the `with` on line {line} has ended. Indent this line so that it is inside.";
    files_too_big() = "Your program wrote more than there is room for: 100 files, and 4 MiB in all.";
    no_such_module(name) = "There is no module called `{name}` here. Modules that need a screen, or have to be installed, are not available.";
    not_in_module(name) = "That module has nothing called `{name}`.";
    file_exists(name) = "There is already a file or a folder called `{name}`.";
    is_a_folder(name) = "`{name}` is a folder, and this line needs a file.";
    folder_not_empty() = "This folder still has something in it, so it cannot be removed or replaced.";
    too_many_open_files() = "Your program has too many files open at once. Close each one when you have finished with it.";
    file_not_writable() = "This file was opened for reading. To write to it, open it with `'w'`, or with `'a'` to add to its end.";
    file_not_readable() = "This file was opened for writing. To read it, open it again with `'r'`.";
    no_time_zones() = "There is no list of time zones here. Give the difference from UTC instead, as in `timezone(timedelta(hours=1))`.";
    turtle_color() = "The turtle does not know this colour. Use a name like `'orange'`, or three numbers from 0 to 1. After `colormode(255)` they go up to 255.";
    turtle_events() = "The turtle can draw here, but it cannot wait for keys, clicks or timers.";
    turtle_pictures() = "The turtle can draw here, but it cannot load or save picture files.";
    no_more_input() = "This line asks for input, but there is nothing more to read.";
    raised_on_purpose(kind) = "Your code raised `{kind}` here, and nothing caught it.";
    exited() = "This line ends the program early.";
    assertion_failed() = "The `assert` on this line is not true.";
    other_error(kind) = "Python stopped on this line with an error: `{kind}`.";
    no_other_programs() = "This line tries to run another program, and there are none here. Only clearing the screen is allowed. Take the line out.";

    // For blocks.
    block_variable_not_set() = "This block uses a variable that has no value yet. Set it first.";
    block_asks_again() = "This block asks a question, but the test has no more answers. Ask only for what the task says.";
    block_got_words(text) = "\"{text}\" is not a number. If it is the answer to a question, make the ask block ask for words.";
    block_number_too_big() = "The number in this block has grown too big to work with.";
    block_failed() = "This block could not do its job with the values that it was given.";
    block_text_and_number() = "This block mixes text with a number. Look at where each of its values comes from.";
}

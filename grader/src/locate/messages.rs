//! The sentences that tell a student where to look. None of them gives the edit away.

use super::candidate::Topic;
use crate::sentence::sentences;

sentences! {
    look_at_line(line) = "Look at line {line}.";
    shows_elsewhere(shown, line) = "The trouble shows on line {shown}, but the place to mend it is line {line}.";
    block_shows_elsewhere() = "The trouble shows in another block, but the place to mend it is the marked one.";
    look_at_block() = "Look at the marked block.";
    more_to_mend() = "When that is right, there is something to change in another place too.";

    comparison() = "Think about the comparison. For which values should it be true? What if the two sides are equal?";
    condition() = "Think about the condition. For which values should it be true?";
    arithmetic() = "Think about the calculation. Work it out by hand for a test that goes wrong.";
    constant() = "Think about the fixed value that is written there. Is it exactly the right one?";
    variable() = "Think about which variable belongs there. What does each of them hold at that moment?";
    unknown_name() = "Think about the names there. Does each one exist by then, spelt just like that?";
    wrong_type() = "Think about what kind of value that is, and what kind is needed.";
    index() = "Think about the places that are picked there. They count from 0.";
    call() = "Think about what is called there, what it is given, and what it gives back.";
    turns() = "Think about what the loop goes through: where it starts, where it stops, and in which order.";
    result() = "Think about the answer that is given there. Is it right every time that it is reached?";
    value() = "Think about the value that is worked out there. Is it the one that you need?";
    dropped() = "Think about where the result goes. Is it kept, shown, handed back, or lost?";
    printed() = "Think about the prints in this function, and where the result goes. Is it only shown, or is it handed back?";
    return_place() = "Think about where this `return` stands. It ends the whole function, straight away.";
    place() = "Think about where it stands: what comes before it, and whether it belongs inside or outside.";
    needless() = "Think about what it does to your answer. Should it always happen?";
    branching() = "Think about what runs next. Should it run always, only sometimes, or again and again?";
    missing_case() = "A case is missing there. Think about the smallest or the most unusual input: what should happen to it?";
    missing_result() = "A case is missing after it. What is the answer when your code gets past there?";
    missing_before() = "Something is missing before it. What has to be ready by then?";
    missing_after() = "Something is missing after it. What else has to happen there?";
    missing_in_loop() = "Something is missing inside this loop. What has to happen on each turn, so that it can end?";
    unwritten() = "This function is not written yet. What should it work out, and give back?";
    part() = "Think about the whole part that starts there. Work through it by hand, with a test that goes wrong.";
    heading() = "Think about the name and the parameters. Are they the ones that are needed?";
}

pub(super) fn about(topic: Topic) -> String {
    match topic {
        Topic::Comparison => comparison(),
        Topic::Condition => condition(),
        Topic::Arithmetic => arithmetic(),
        Topic::Constant => constant(),
        Topic::Variable => variable(),
        Topic::UnknownName => unknown_name(),
        Topic::Type => wrong_type(),
        Topic::Index => index(),
        Topic::Call => call(),
        Topic::Turns => turns(),
        Topic::Result => result(),
        Topic::Value => value(),
        Topic::Dropped => dropped(),
        Topic::Printed => printed(),
        Topic::ReturnPlace => return_place(),
        Topic::Place => place(),
        Topic::Needless => needless(),
        Topic::Branching => branching(),
        Topic::MissingCase => missing_case(),
        Topic::MissingResult => missing_result(),
        Topic::MissingBefore => missing_before(),
        Topic::MissingAfter => missing_after(),
        Topic::MissingInLoop => missing_in_loop(),
        Topic::Unwritten => unwritten(),
        Topic::Part => part(),
        Topic::Heading => heading(),
    }
}

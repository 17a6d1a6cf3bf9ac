//! The sentences that tell a student where to look. None of them gives the edit away.

use super::candidate::Topic;
use crate::sentence::sentences;

sentences! {
    look_at_line(line) = "Look at line {line}.";
    shows_elsewhere(shown, line) = "The trouble shows on line {shown}, but the place to mend it is line {line}.";
    block_shows_elsewhere() = "The trouble shows in another block, but the place to mend it is the marked one.";
    look_at_block() = "Look at the marked block.";
    more_to_mend() = "When that is right, there is something to change in another place too.";
}

pub(super) fn about(topic: Topic) -> &'static str {
    match topic {
        Topic::Comparison => {
            "Think about the comparison. For which values should it be true? What if the two sides are equal?"
        }
        Topic::Condition => "Think about the condition. For which values should it be true?",
        Topic::Arithmetic => {
            "Think about the calculation. Work it out by hand for a test that goes wrong."
        }
        Topic::Constant => {
            "Think about the fixed value that is written there. Is it exactly the right one?"
        }
        Topic::Variable => {
            "Think about which variable belongs there. What does each of them hold at that moment?"
        }
        Topic::UnknownName => {
            "Think about the names there. Does each one exist by then, spelt just like that?"
        }
        Topic::Type => "Think about what kind of value that is, and what kind is needed.",
        Topic::Index => "Think about the places that are picked there. They count from 0.",
        Topic::Call => {
            "Think about what is called there, what it is given, and what it gives back."
        }
        Topic::Turns => {
            "Think about what the loop goes through: where it starts, where it stops, and in which order."
        }
        Topic::Result => {
            "Think about the answer that is given there. Is it right every time that it is reached?"
        }
        Topic::Value => {
            "Think about the value that is worked out there. Is it the one that you need?"
        }
        Topic::Dropped => {
            "Think about where the result goes. Is it kept, shown, handed back, or lost?"
        }
        Topic::Printed => {
            "Think about the prints in this function, and where the result goes. Is it only shown, or is it handed back?"
        }
        Topic::ReturnPlace => {
            "Think about where this `return` stands. It ends the whole function, straight away."
        }
        Topic::Place => {
            "Think about where it stands: what comes before it, and whether it belongs inside or outside."
        }
        Topic::Needless => "Think about what it does to your answer. Should it always happen?",
        Topic::Branching => {
            "Think about what runs next. Should it run always, only sometimes, or again and again?"
        }
        Topic::MissingCase => {
            "A case is missing there. Think about the smallest or the most unusual input: what should happen to it?"
        }
        Topic::MissingResult => {
            "A case is missing after it. What is the answer when your code gets past there?"
        }
        Topic::MissingBefore => "Something is missing before it. What has to be ready by then?",
        Topic::MissingAfter => "Something is missing after it. What else has to happen there?",
        Topic::MissingInLoop => {
            "Something is missing inside this loop. What has to happen on each turn, so that it can end?"
        }
        Topic::Unwritten => {
            "This function is not written yet. What should it work out, and give back?"
        }
        Topic::Part => {
            "Think about the whole part that starts there. Work through it by hand, with a test that goes wrong."
        }
        Topic::Heading => {
            "Think about the name and the parameters. Are they the ones that are needed?"
        }
    }
}

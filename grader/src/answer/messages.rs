//! What students are told about a drawing that is not the right one.

use crate::sentence::sentences;

sentences! {
    drew_nothing() = "Your turtle drew nothing. It draws only when it moves with its pen down.";
    drew_unseen() = "Your turtle drew in the colour of the background, so nothing can be seen.";
    drew_wrong_words() = "The shapes are right, but the words in your picture are not.";
    drew_words_elsewhere() = "The shapes and the words are right, but some words are in the wrong places.";
    drew_wrong_colors() = "The shapes are right, but the colours are not.";
    drew_wrong_widths() = "The shapes are right, but the lines are too thick or too thin.";
    drew_wrong_dots() = "The dots are in the right places, but their size is not right.";
    drew_no_fill() = "The lines are right, but something is not filled in. Put `begin_fill()` before a shape, and `end_fill()` after it.";
    drew_elsewhere() = "Your picture is right, but it is in the wrong place.";
    drew_too_little() = "What you drew lies on the right picture, but part of the picture is missing.";
    drew_too_much() = "Your picture has the right parts, and an extra line or more. If one is only a move, `penup()` lets the turtle move without drawing.";
    drew_extra_fill() = "Your picture has the right parts, but something is filled in that should not be.";
    drew_extra_part() = "Your picture has the right parts, and something extra.";
    drew_in_other_order() = "The shapes and their colours are right, but some are drawn in the wrong order. What is drawn later covers what is there.";
    drew_something_else() = "Your picture is not the right one yet. Follow your turtle, and find where it first leaves the grey.";
}

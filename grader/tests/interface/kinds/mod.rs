//! Each kind of exercise, written as a teacher would and answered as a student would.

mod checking;
mod drawings;
mod files;
mod games;
mod gaps;
mod output;
mod rules;
mod scripts;

//! Each kind of exercise, written as a teacher would and answered as a student would.

mod checking;
mod comparing;
mod drawings;
mod examples;
mod files;
mod games;
mod gaps;
mod other_files;
mod output;
mod process;
mod rules;
mod scripts;
mod top_level;

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pegboard_grader::fuzzing::files(bytes));

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(done) = pegboard_grader::blocks::to_python(&String::from_utf8_lossy(bytes)) {
        assert_eq!(done.python.split_terminator(['\n', '\r']).count(), done.blocks.len());
    }
});

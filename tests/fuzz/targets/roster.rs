#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(refusal) = pegboard_roster::read(bytes) {
        assert!(!refusal.to_string().is_empty());
    }
});

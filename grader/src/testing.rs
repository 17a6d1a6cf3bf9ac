//! What the property tests share.

use proptest::test_runner::{Config, RngSeed};

/// Makes a property test draw the same inputs on every run.
pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..Config::default() }
}

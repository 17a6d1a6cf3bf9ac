//! Argon2, off the async threads and a few at a time, so that a rush cannot exhaust the memory.

use anyhow::anyhow;
use argon2::{Argon2, Params, PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;

use crate::school::Result;

static AT_ONCE: Semaphore = Semaphore::const_new(2);

#[derive(Clone, Copy)]
pub(super) enum Cost {
    /// The library's recommended cost, for what people choose themselves and may use elsewhere.
    Password,
    /// About a millisecond. A card's words are random, used nowhere else, and hashed by the hundred.
    Words,
}

pub(super) async fn hash(secret: String, cost: Cost) -> Result<String> {
    let hashing = move || {
        let params = match cost {
            Cost::Password => Params::default(),
            Cost::Words => Params::new(2048, 1, 1, None).map_err(|error| anyhow!("{error}"))?,
        };
        let hash = Argon2::from(params).hash_password(secret.as_bytes());
        Ok(hash.map_err(|error| anyhow!("{error}"))?.to_string())
    };
    in_turn(hashing).await?
}

pub(super) async fn matches(secret: String, hash: String) -> Result<bool> {
    in_turn(move || Argon2::default().verify_password(secret.as_bytes(), hash.as_str()).is_ok())
        .await
}

async fn in_turn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = AT_ONCE.acquire().await;
    let working = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work()
    });
    Ok(working.await?)
}

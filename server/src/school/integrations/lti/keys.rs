//! The key with which Pegboard signs what it tells a platform.

use anyhow::Context;
use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rsa::{KeyPair, KeySize};
use aws_lc_rs::signature::KeyPair as _;
use jsonwebtoken::jwk::{Jwk, JwkSet, PublicKeyUse};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header};
use pem::Pem;
use serde_json::Value;

use crate::school::{Error, Result};
use crate::store::Db;
use crate::store::signing_keys::{self, SigningKey};
use crate::time;

const SIGNED_FOR_SECONDS: i64 = 5 * 60;
/// Some platforms allow no leeway for a clock that is ahead of theirs.
const BACKDATED_SECONDS: i64 = 10;

/// The current signing key. If there is none yet, it is generated now.
async fn current(db: &Db) -> Result<SigningKey> {
    if let Some(key) = signing_keys::published(db).await?.into_iter().next() {
        return Ok(key);
    }
    signing_keys::add(db, &generate().await?, false).await?;
    signing_keys::published(db).await?.into_iter().next().ok_or(Error::NotFound)
}

/// The private and the public half.
async fn generate() -> Result<[String; 2]> {
    let generating = tokio::task::spawn_blocking(|| {
        let pair = KeyPair::generate(KeySize::Rsa2048)?;
        let (private, public) = (pair.as_der()?, pair.public_key().as_der()?);
        let halves =
            [Pem::new("PRIVATE KEY", private.as_ref()), Pem::new("PUBLIC KEY", public.as_ref())];
        anyhow::Ok(halves.each_ref().map(pem::encode))
    });
    Ok(generating.await??)
}

pub(crate) async fn replace(db: &Db) -> Result<()> {
    Ok(signing_keys::add(db, &generate().await?, true).await?)
}

/// As PEM, for a platform that will not fetch the key set.
pub(crate) async fn public_key(db: &Db) -> Result<String> {
    Ok(current(db).await?.public_key)
}

/// Empty on a server that has never dealt with a platform.
pub(crate) async fn published(db: &Db) -> Result<JwkSet> {
    let jwk = |key: SigningKey| {
        let public = DecodingKey::from_rsa_pem(key.public_key.as_bytes())?;
        let mut jwk = Jwk::from_decoding_key(&public, Some(Algorithm::RS256))?;
        (jwk.common.key_id, jwk.common.public_key_use) =
            (Some(key.id), Some(PublicKeyUse::Signature));
        anyhow::Ok(jwk)
    };
    let keys = signing_keys::published(db).await?.into_iter().map(jwk);
    Ok(JwkSet { keys: keys.collect::<anyhow::Result<_>>()? })
}

/// Signs the claims as a JWT, after adding `iat` and `exp`.
pub(super) async fn sign(db: &Db, mut claims: Value) -> Result<String> {
    let (key, now) = (current(db).await?, time::now().seconds());
    claims["iat"] = (now - BACKDATED_SECONDS).into();
    claims["exp"] = (now + SIGNED_FOR_SECONDS).into();
    let mut header = Header::new(Algorithm::RS256);
    header.kid = Some(key.id);
    let private = EncodingKey::from_rsa_pem(key.private_key.as_bytes());
    let token = private.and_then(|private| jsonwebtoken::encode(&header, &claims, &private));
    Ok(token.context("cannot sign for a platform")?)
}

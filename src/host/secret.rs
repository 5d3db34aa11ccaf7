use std::fmt;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use crate::{Problem, Result};

/// 128 random bits, spelt so that they can stand in a link.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Secret(String);

impl Secret {
    pub fn new() -> Result<Self> {
        random::<16>().map(|bytes| Self(URL_SAFE_NO_PAD.encode(bytes)))
    }

    /// Compares in constant time, so that a near miss tells nothing.
    pub fn is(&self, guess: &str) -> bool {
        constant_time_eq::constant_time_eq(self.0.as_bytes(), guess.as_bytes())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}

/// Bytes from the system's own source of chance.
pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map_err(|error| Problem::new(format!("cannot get random numbers: {error}")))?;
    Ok(bytes)
}

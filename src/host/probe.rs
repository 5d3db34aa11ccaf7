//! Finds out whether an address leads to a table, without sending the table's code there.

use std::sync::Arc;
use std::time::Duration;

use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use super::secret::Secret;
use crate::{Problem, Result};

const PATIENCE: Duration = Duration::from_secs(5);
const MOST_BYTES: u64 = 1_024;

/// A question that only one table can answer. Neither it nor the answer lets anybody in.
#[derive(Clone, Debug)]
pub struct TableProbe {
    question: Secret,
    answer: Secret,
}

impl TableProbe {
    pub(super) fn new() -> Result<Self> {
        Ok(Self { question: Secret::new()?, answer: Secret::new()? })
    }

    pub(super) fn answer_to(&self, question: &str) -> Option<&str> {
        self.question.is(question).then(|| self.answer.reveal())
    }

    /// Asks at a site, such as `https://example.org`, and waits a few seconds for the table's answer.
    pub fn check(&self, site: &str) -> Result<()> {
        #[expect(deprecated, reason = "it lacks only post-quantum ciphers, and no secret is sent")]
        let ciphers = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers).build())
            .proxy(Proxy::try_from_env().filter(|_| site.starts_with("https://")))
            .timeout_global(Some(PATIENCE))
            .max_redirects(0);
        let failed = |why: &dyn std::fmt::Display| {
            Problem::new(format!("{site} does not reach this table: {why}"))
        };
        let request = config.build().new_agent().get(format!("{site}/{}", self.question.reveal()));
        let mut response = request.call().map_err(|error| failed(&error))?;
        let said = response.body_mut().with_config().limit(MOST_BYTES).read_to_string();
        match said.is_ok_and(|said| self.answer.is(&said)) {
            true => Ok(()),
            false => Err(failed(&"something else answers there")),
        }
    }
}

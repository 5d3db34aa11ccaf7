//! Keeps pages of other sites from opening a socket to the table.

use std::fmt;

use axum::http::{HeaderMap, Uri, header};

use crate::{Problem, Result};

/// The address of a proxy in front of the table.
pub struct PublicUrl {
    /// As a browser spells it: in lower case, and without its scheme's usual port.
    origin: String,
    path: String,
}

impl PublicUrl {
    pub fn parse(text: &str) -> Result<Self> {
        let parse = || {
            let uri = text.parse::<Uri>().ok().filter(|uri| uri.query().is_none())?;
            let (scheme, host) = (uri.scheme_str()?, uri.host()?.to_lowercase());
            let origin = match (scheme, uri.port_u16()) {
                ("http", None | Some(80)) | ("https", None | Some(443)) => {
                    format!("{scheme}://{host}")
                }
                ("http" | "https", Some(port)) => format!("{scheme}://{host}:{port}"),
                _ => return None,
            };
            Some(Self { origin, path: uri.path().trim_end_matches('/').to_owned() })
        };
        parse().ok_or_else(|| {
            Problem::new(format!("\"{text}\" cannot be the table's public address"))
                .with_help("write it like https://play.example.org")
        })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

/// Whether a request comes from the table's own page, or from no page: browsers always name one.
pub fn is_own(headers: &HeaderMap, public_url: Option<&PublicUrl>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let site = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    public_url.is_some_and(|url| url.origin == origin)
        || site.zip(host).is_some_and(|(site, host)| site.eq_ignore_ascii_case(host))
}

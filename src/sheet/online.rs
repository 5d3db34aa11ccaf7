//! A Google Sheet, which is downloaded into the user's data folder and read from there.
//!
//! Its address is kept only beside that copy. A ruleset's link names the copy like any other
//! file, so nothing in a ruleset or a pack can make the program ask for an address.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ureq::http::Uri;
use ureq::tls::TlsConfig;

use super::link::ADDRESS_FILE;
use super::{Spreadsheet, grid};
use crate::{Problem, Result, files, limits};

const FORMAT: u32 = 1;
const FOLDER: &str = "sheets";
const COPY: &str = "Google Sheet.xlsx";
/// How long to wait between two downloads of a sheet that is followed.
const INTERVAL: Duration = Duration::from_secs(15);
const GOOGLE: &str = "https://docs.google.com";

#[derive(Serialize, Deserialize)]
struct StoredAddress {
    format: u32,
    address: String,
}

/// A Google Sheet that anyone with its link may view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnlineSheet {
    /// Where it is exported as a workbook.
    export: String,
    copy: PathBuf,
    /// How long an answer may take.
    pub patience: Duration,
}

/// Keeps the copy of a Google Sheet up to date, until it is dropped.
#[derive(Debug)]
pub struct Downloads {
    trouble: Arc<Mutex<Option<Problem>>>,
    _stop: mpsc::Sender<()>,
}

impl Downloads {
    /// Why the last download failed, if it did.
    pub fn trouble(&self) -> Option<Problem> {
        self.trouble.lock().ok()?.clone()
    }
}

impl OnlineSheet {
    /// Whether a text is meant as an address, and not as the name of a file.
    pub fn is_address(text: &str) -> bool {
        ["https://", "http://", "docs.google.com/"].iter().any(|it| text.trim().starts_with(it))
    }

    /// The sheet at an address as a browser shows it, with the user's data folder.
    ///
    /// A server at `http://127.0.0.1:PORT` may stand in for Google.
    pub fn new(address: &str, data: &Path) -> Result<Self> {
        let (export, id) = export_of(address.trim()).ok_or_else(|| {
            Problem::new("this is not the address of a Google Sheet")
                .with_help(format!("copy the one that starts with {GOOGLE}/spreadsheets/d/"))
        })?;
        let copy = data.join(FOLDER).join(id).join(COPY);
        Ok(Self { export, copy, patience: limits::DOWNLOAD_TIME })
    }

    /// The sheet that a file is our copy of, if it is one.
    pub fn of_copy(file: &Path, data: &Path) -> Option<Self> {
        let (file, ours) =
            (files::real_path(file).ok()?, files::real_path(&data.join(FOLDER)).ok()?);
        Self::new(&Self::stored_beside(&file).filter(|_| file.starts_with(ours))?, data).ok()
    }

    /// Brings the copy up to date, and gives its path. If that fails, the last copy stays.
    pub fn download(&self) -> Result<&Path> {
        let bytes = self.ask()?;
        let sheets = grid::read(Path::new(COPY), &bytes, &mut Vec::new())?;
        let stored = StoredAddress { format: FORMAT, address: self.export.clone() };
        // Two exports of one sheet need not be the same bytes.
        if !Spreadsheet::read(&self.copy).is_ok_and(|old| old.sheets == sheets)
            || Self::stored_beside(&self.copy).as_ref() != Some(&self.export)
        {
            let json =
                serde_json::to_vec(&stored).map_err(|error| Problem::new(error.to_string()))?;
            files::write(&self.copy.with_file_name(ADDRESS_FILE), json)?;
            files::write(&self.copy, bytes)?;
        }
        Ok(&self.copy)
    }

    /// Downloads it now and then, on another thread. `on_news` is called when that starts to
    /// fail, or stops failing.
    pub fn follow(self, on_news: impl Fn() + Send + 'static) -> Downloads {
        let (stop, stopped) = mpsc::channel();
        let downloads = Downloads { trouble: Arc::default(), _stop: stop };
        let trouble = downloads.trouble.clone();
        std::thread::spawn(move || {
            loop {
                let now = self.download().err();
                if trouble
                    .lock()
                    .is_ok_and(|mut last| std::mem::replace(&mut *last, now.clone()) != now)
                {
                    on_news();
                }
                if stopped.recv_timeout(INTERVAL) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        downloads
    }

    fn stored_beside(copy: &Path) -> Option<String> {
        let bytes = files::read(&copy.with_file_name(ADDRESS_FILE), limits::FILE_BYTES).ok()?;
        let stored: StoredAddress = serde_json::from_slice(&bytes).ok()?;
        (stored.format <= FORMAT).then_some(stored.address)
    }

    fn ask(&self) -> Result<Vec<u8>> {
        let is_google = self.export.starts_with(GOOGLE);
        #[expect(deprecated, reason = "it lacks post-quantum keys, but the sheet is public anyway")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .timeout_global(Some(self.patience))
            .https_only(is_google)
            .proxy(ureq::Proxy::try_from_env().filter(|_| is_google));
        let answer = config.build().new_agent().get(&self.export).call().and_then(|mut answer| {
            answer.body_mut().with_config().limit(limits::FILE_BYTES).read_to_vec()
        });
        let share = "in Google Sheets, click Share, and let anyone with the link view it";
        let (message, help) = match answer {
            Ok(bytes) if bytes.starts_with(b"PK") => return Ok(bytes),
            // A page for signing in comes in place of a private sheet.
            Ok(_) | Err(ureq::Error::StatusCode(401 | 403)) => ("is private".to_owned(), share),
            Err(ureq::Error::StatusCode(404 | 410)) => {
                ("was not found".to_owned(), "check its address, and that it has not been deleted")
            }
            Err(ureq::Error::StatusCode(code)) => {
                (format!("was refused, with the status {code}"), "try again in a while")
            }
            Err(ureq::Error::Timeout(_)) => (
                format!("took over {} seconds to arrive", self.patience.as_secs()),
                "try again in a while",
            ),
            Err(ureq::Error::BodyExceedsLimit(_)) => (
                format!("is over the limit of {} MB", limits::FILE_BYTES >> 20),
                "take its pictures out",
            ),
            Err(ureq::Error::Io(_) | ureq::Error::HostNotFound | ureq::Error::ConnectionFailed) => {
                ("cannot be reached".to_owned(), "check that you are online")
            }
            Err(error) => (format!("cannot be read: {error}"), "try again in a while"),
        };
        Err(Problem::new(format!("the Google Sheet {message}")).with_help(help))
    }
}

/// The address of a sheet's export, and the sheet's id. Nothing else of `address` is ever sent.
fn export_of(address: &str) -> Option<(String, String)> {
    let address = address.split('#').next()?;
    let address =
        if address.contains("://") { address.to_owned() } else { format!("https://{address}") };
    let uri: Uri = address.parse().ok()?;
    let origin = match (uri.host()?, uri.port_u16()) {
        ("docs.google.com", None) => GOOGLE.to_owned(),
        ("127.0.0.1", Some(port)) => format!("http://127.0.0.1:{port}"),
        _ => return None,
    };
    let (_, rest) = uri.path().strip_prefix("/spreadsheets")?.split_once("/d/")?;
    // A sheet that is published to the web has another id, under /d/e/.
    let (rest, folder, export) = match rest.strip_prefix("e/") {
        Some(rest) => (rest, "d/e", "pub?output=xlsx"),
        None => (rest, "d", "export?format=xlsx"),
    };
    let id = rest.split('/').next()?;
    let is_sound = (1..=200).contains(&id.len())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    is_sound.then(|| (format!("{origin}/spreadsheets/{folder}/{id}/{export}"), id.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sheets_id_is_taken_from_its_address() {
        let export = |address| export_of(address).map(|(export, _)| export);
        for address in [
            "https://docs.google.com/spreadsheets/d/a-B_1/edit?usp=sharing#gid=7",
            "docs.google.com/spreadsheets/u/1/d/a-B_1",
            "https://docs.google.com/spreadsheets/d/a-B_1/export?format=xlsx",
        ] {
            assert_eq!(
                export(address),
                Some(format!("{GOOGLE}/spreadsheets/d/a-B_1/export?format=xlsx"))
            );
        }
        assert_eq!(
            export("https://docs.google.com/spreadsheets/d/e/2P/pubhtml"),
            Some(format!("{GOOGLE}/spreadsheets/d/e/2P/pub?output=xlsx"))
        );
        for address in [
            "https://docs.google.com.example/spreadsheets/d/a/edit",
            "https://docs.google.com/document/d/a/edit",
            "https://docs.google.com/spreadsheets/d/../edit",
        ] {
            assert_eq!(export(address), None);
        }
    }
}

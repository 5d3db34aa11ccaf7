//! What the editor remembers from one day to the next.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tilewright::host::Options;
use tilewright::{Result, files};

const FILE: &str = "editor.json";
const FORMAT: u32 = 1;
/// It reads no `config.yml`, whose rules would win over `--url`, and works where UDP is blocked.
const TUNNEL: &str = "cloudflared tunnel --config= --protocol http2 --url http://{address}";
/// Release 0.1 stored its default command, which the user did not choose.
const FIRST_TUNNEL: &str = "cloudflared tunnel --url http://{address}";

/// The user's choices. They come from the data folder alone, and never from a ruleset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    tilewright_editor: u32,
    /// The width and height of the window.
    pub window: [f32; 2],
    pub(crate) compares_on_save: bool,
    pub(crate) port: u16,
    /// The command that starts a tunnel, with `{address}` or `{port}` for the table's.
    pub(crate) tunnel: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            tilewright_editor: FORMAT,
            window: [1280.0, 720.0],
            compares_on_save: true,
            port: Options::PORT,
            tunnel: TUNNEL.to_owned(),
        }
    }
}

impl Preferences {
    /// A file that is missing or damaged gives the usual ones.
    pub(super) fn read(data: &Path) -> Self {
        let bytes = std::fs::read(data.join(FILE)).unwrap_or_default();
        let kept: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        if kept.tunnel == FIRST_TUNNEL { Self { tunnel: TUNNEL.to_owned(), ..kept } } else { kept }
    }

    /// A later release's file stays as it is.
    pub(super) fn write(&self, data: &Path) -> Result<()> {
        let bytes = std::fs::read(data.join(FILE)).unwrap_or_default();
        let kept: serde_json::Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if kept["tilewright_editor"].as_u64() > Some(FORMAT.into()) || *self == Self::read(data) {
            return Ok(());
        }
        files::write(&data.join(FILE), format!("{:#}\n", serde_json::json!(self)))
    }
}

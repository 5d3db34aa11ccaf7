use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::store::Store;
use crate::game::Save;
use crate::ruleset::Recipe;

/// What to host, and where.
#[derive(Clone, Debug)]
pub struct Options {
    /// The rules. Their files are watched for changes.
    pub recipe: Recipe,
    /// Where to listen: at first loopback and [`Self::PORT`]. Port 0 picks a free one.
    pub address: SocketAddr,
    /// The address at which guests reach the table through a proxy, such as `https://example.org`.
    pub public_url: Option<String>,
    /// Where the game is kept. A table that was kept there is resumed, with its links and seats.
    ///
    /// With none, it is a file in the user's data folder that is named after the game and the port.
    pub save_path: Option<PathBuf>,
    /// The data folder in which each state of the rules is kept as a version, if any.
    pub versions: Option<PathBuf>,
    /// Whether to set aside a table that could be resumed, and open an empty one with new links.
    pub fresh: bool,
    /// A game to carry on, in place of any that could be resumed. Guests take its people's seats.
    pub game: Option<Save>,
    /// The seed of the first new game. With none, nobody can foresee the deal.
    pub seed: Option<u64>,
    /// The least time that a bot takes over an action, so that people can follow it.
    pub bot_pause: Duration,
    /// How long somebody must be away before the other players can go on without them.
    pub patience: Duration,
}

impl Options {
    /// The usual port.
    pub const PORT: u16 = 8470;

    /// A table for these rules that only this computer can reach.
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            address: (Ipv4Addr::LOCALHOST, Self::PORT).into(),
            public_url: None,
            save_path: None,
            versions: None,
            fresh: false,
            game: None,
            seed: None,
            bot_pause: Duration::from_millis(600),
            patience: Duration::from_secs(30),
        }
    }

    /// Keeps the table in `folder` as `ID-TAG.json`, or where it was kept under an earlier id.
    pub fn keep_in(&mut self, folder: &Path, id: &str, tag: &str) {
        let kept = Store::find(folder, &self.recipe.ruleset, tag).map(|store| store.save_path);
        self.save_path = kept.or_else(|| Some(folder.join(format!("{id}-{tag}.json"))));
    }
}

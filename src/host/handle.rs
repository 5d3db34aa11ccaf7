use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;

use tokio::sync::watch;

use super::table::{HostedTable, TableEvent};
use super::web::{PublicUrl, Server, Shared};
use super::wire::FaceShelf;
use super::{Options, Status, TableProbe};
use crate::game::{Game, Save};
use crate::ruleset::Recipe;
use crate::{Problem, Result};

/// A table that browsers can join, until it is dropped.
#[derive(Debug)]
pub struct Host {
    link: String,
    own_link: String,
    address: SocketAddr,
    probe: TableProbe,
    save_path: PathBuf,
    first_recipe: Recipe,
    remarks: Vec<String>,
    status: watch::Receiver<Status>,
    save: SharedSave,
    table: TableThread,
    _server: Server,
}

/// A copy of the table's game for other threads, or none in the lobby.
#[derive(Clone, Debug, Default)]
struct SharedSave(Arc<Mutex<Option<Save>>>);

/// Stops the table when it is dropped, and waits until the game is saved.
#[derive(Debug)]
struct TableThread {
    events: mpsc::Sender<TableEvent>,
    thread: Option<JoinHandle<Result<()>>>,
}

impl Host {
    /// Loads the rules, resumes any kept game and starts to serve, all on threads of its own.
    ///
    /// `on_change` is called on one of them whenever [`Self::status`] has changed.
    pub fn start(options: Options, on_change: impl Fn() + Send + 'static) -> Result<Self> {
        let public_url = options.public_url.as_deref().map(PublicUrl::parse).transpose()?;
        let (listener, address) = listen(options.address)?;
        let (events, inbox) = mpsc::channel();
        let (reports, status) = watch::channel(Status::default());
        let (ready, opened) = mpsc::channel();
        let shelf = FaceShelf::default();
        let save = SharedSave::default();

        let (own_events, own_shelf, own_save) = (events.clone(), shelf.clone(), save.clone());
        // A game cannot change threads, so the table is built on the one that will run it.
        let thread = crate::threads::spawn("host table", move || {
            let (table, entrance) =
                HostedTable::open(&options, address.port(), own_events, own_shelf)?;
            own_save.follow(table.game());
            reports.send_replace(table.status());
            ready.send(entrance).ok();
            table.run(&inbox, |table| {
                own_save.follow(table.game());
                let now = table.status();
                if *reports.borrow() != now {
                    reports.send_replace(now);
                    on_change();
                }
            })
        })?;
        let mut table = TableThread { events: events.clone(), thread: Some(thread) };
        let Ok(entrance) = opened.recv() else {
            return table.stop().and(Err(Problem::new("the table did not open")));
        };

        let base = public_url.as_ref().map_or_else(|| local_url(address), PublicUrl::to_string);
        let link = format!("{base}/{}/", entrance.code.reveal());
        let own_link = format!("{link}#host={}", entrance.host_key.reveal());
        let probe = TableProbe::new()?;
        let server = Server::start(
            listener,
            Shared::new(entrance.code, probe.clone(), public_url, shelf, events),
        )?;
        Ok(Self {
            link,
            own_link,
            address,
            probe,
            save_path: entrance.save_path,
            first_recipe: entrance.recipe,
            remarks: entrance.remarks,
            status,
            save,
            table,
            _server: server,
        })
    }

    /// Closes the table, as dropping it does, and says whether its game could be saved.
    pub fn stop(mut self) -> Result<()> {
        self.table.stop()
    }

    /// The link to send to guests.
    pub fn link(&self) -> &str {
        &self.link
    }

    /// The link for the designer alone. Whoever opens it can add bots and remove guests.
    pub fn own_link(&self) -> &str {
        &self.own_link
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What finds out whether another address, such as a tunnel's, leads to this table.
    pub fn probe(&self) -> TableProbe {
        self.probe.clone()
    }

    /// The save that is written after every action and note. It holds no link and no seat's key.
    pub fn save_path(&self) -> &Path {
        &self.save_path
    }

    /// The rules that it opened with. A resumed game keeps its own variants and settings.
    pub fn first_recipe(&self) -> &Recipe {
        &self.first_recipe
    }

    /// What the designer should know about a game that was resumed, such as how its rules differ.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// Lets `look` see the game, secrets included, unless the table is in its lobby. Play waits for it.
    pub fn with_save<T>(&self, look: impl FnOnce(&Save) -> T) -> Option<T> {
        self.save.0.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map(look)
    }

    /// Who is there, and how the game stands.
    pub fn status(&self) -> Status {
        self.status.borrow().clone()
    }

    /// Carries on under other settings or variants, just as after a change to a file.
    ///
    /// It returns at once. Rules that do not work are not used, and show as [`Status::problem`].
    pub fn set_recipe(&self, recipe: Recipe) {
        self.table.events.send(TableEvent::Recipe(recipe)).ok();
    }
}

impl SharedSave {
    fn follow(&self, game: Option<&Game>) {
        match (&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner), game) {
            (Some(save), Some(game)) => save.follow(game),
            (save, game) => *save = game.map(Game::save),
        }
    }
}

impl TableThread {
    fn stop(&mut self) -> Result<()> {
        self.events.send(TableEvent::Stop).ok();
        let crashed = |_| Err(Problem::new("the table has stopped by itself"));
        self.thread.take().map_or(Ok(()), |thread| thread.join().unwrap_or_else(crashed))
    }
}

impl Drop for TableThread {
    fn drop(&mut self) {
        self.stop().ok();
    }
}

fn listen(address: SocketAddr) -> Result<(TcpListener, SocketAddr)> {
    let bind = || {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        listener.local_addr().map(|bound| (listener, bound))
    };
    bind().map_err(|error| {
        let help = match error.kind() {
            std::io::ErrorKind::AddrNotAvailable => "give one of this computer's own addresses",
            _ => "choose another port; port 0 picks a free one",
        };
        Problem::new(format!("cannot listen on {address}: {error}")).with_help(help)
    })
}

fn local_url(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}", address.port())
    } else {
        format!("http://{address}")
    }
}

//! Hosting a table for browsers. The host owns that game, and the editor's table follows it.

use std::net::IpAddr;

use tilewright::Result;
use tilewright::game::Game;
use tilewright::host::{Host, Options, Status};
use tilewright::ruleset::Recipe;

use super::Session;
use super::session::Services;
use super::tunnel::Tunnel;

/// Something done about the online table.
#[derive(Debug)]
pub enum Hosting {
    /// Opens it at this address of the computer.
    Start(IpAddr, HostStart),
    /// Sets the port at which it opens.
    Port(u16),
    /// Starts a tunnel to it with this command, or with none ends the tunnel.
    Tunnel(Option<String>),
    /// Closes it. Its game stays on the editor's table.
    Stop,
    /// Takes in what has happened there.
    CatchUp,
}

/// What guests find at a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HostStart {
    /// An empty lobby, with new links.
    #[default]
    NewGame,
    /// The game that is in the editor.
    ThisGame,
    /// The table as it was when these rules were last hosted, with the same links and seats.
    LastTable,
}

/// An open table.
pub(crate) struct Hosted {
    pub host: Host,
    pub status: Status,
    pub tunnel: Option<Tunnel>,
    recipe: Recipe,
}

impl Hosted {
    /// The link for guests outside the network, once a tunnel has been seen to reach the table.
    pub fn outer_link(&self) -> Option<String> {
        let news = self.tunnel.as_ref().map(Tunnel::news).filter(|news| !news.has_ended)?;
        let code = self.host.link().trim_end_matches('/').rsplit('/').next()?;
        Some(format!("{}/{code}/", news.address?))
    }

    /// Passes on a change of settings or variants. The host watches the files itself.
    pub(super) fn follow(&mut self, recipe: &Recipe) {
        if self.recipe != *recipe {
            self.recipe = recipe.clone();
            self.host.set_recipe(recipe.clone());
        }
    }
}

impl Session {
    /// The link to send to guests, while a table is open.
    pub fn link(&self) -> Option<&str> {
        self.hosted.as_ref().map(|hosted| hosted.host.link())
    }

    /// Whether the game on the table is one that guests are playing.
    pub(crate) fn is_played_online(&self) -> bool {
        self.hosted.as_ref().is_some_and(|hosted| hosted.status.actions.is_some())
    }

    pub(super) fn host(&mut self, command: Hosting, services: &mut Services) -> Result<()> {
        match command {
            Hosting::Start(address, opening) => self.start_hosting(address, opening, services),
            Hosting::Port(port) => {
                services.preferences.port = port;
                Ok(())
            }
            Hosting::Tunnel(command) => self.set_tunnel(command, services),
            Hosting::Stop => {
                let caught_up = self.catch_up_with_host(services);
                let stopped = self.hosted.take().map_or(Ok(()), |hosted| hosted.host.stop());
                self.changed(services).and(caught_up).and(stopped)
            }
            Hosting::CatchUp => self.catch_up_with_host(services),
        }
    }

    fn set_tunnel(&mut self, command: Option<String>, services: &mut Services) -> Result<()> {
        let Some(hosted) = &mut self.hosted else { return Ok(()) };
        (hosted.tunnel, services.message) = (None, None);
        let Some(command) = command else { return Ok(()) };
        hosted.tunnel = Some(Tunnel::start(&command, &hosted.host, &services.mailbox)?);
        services.preferences.tunnel = command;
        services.remember()
    }

    fn start_hosting(
        &mut self,
        address: IpAddr,
        opening: HostStart,
        services: &mut Services,
    ) -> Result<()> {
        let mut options = Options::new(self.recipe());
        options.keep_in(&services.home.hosted(), self.game.ruleset().id(), "editor");
        options.fresh = opening == HostStart::NewGame;
        if opening == HostStart::ThisGame {
            // Guests would take "You have won" to mean them.
            let mut players = self.game.players().to_vec();
            players
                .iter_mut()
                .filter(|it| it.name == "You")
                .for_each(|it| it.name = "Host".to_owned());
            self.game.set_players(players);
            options.game = Some(self.game.save());
        }
        options.bot_pause = services.pace;
        let start_at = |port| {
            let (mut options, mailbox) = (options.clone(), services.mailbox.clone());
            options.address = (address, port).into();
            Host::start(options, move || mailbox.post(Hosting::CatchUp))
        };
        // The usual port keeps links alive from one day to the next, but it may be taken.
        let host = match services.preferences.port {
            Options::PORT => start_at(Options::PORT).or_else(|_| start_at(0)),
            port => start_at(port),
        }?;
        if !host.remarks().is_empty() {
            services.say(host.remarks().join("\n"));
        }
        // A resumed table has its own variants and settings, which the editor must not undo.
        let recipe = host.first_recipe().clone();
        if recipe != self.recipe() {
            self.game.set_recipe(recipe)?;
        }
        self.hosted =
            Some(Hosted { host, status: Status::default(), tunnel: None, recipe: self.recipe() });
        services.remember()?;
        self.catch_up_with_host(services)
    }

    fn catch_up_with_host(&mut self, services: &mut Services) -> Result<()> {
        let Some(hosted) = &mut self.hosted else { return Ok(()) };
        let before = std::mem::replace(&mut hosted.status, hosted.host.status());
        if (before.actions, &before.notes) == (hosted.status.actions, &hosted.status.notes) {
            return Ok(());
        } else if hosted.status.actions.is_none() {
            return self.changed(services);
        }
        let game = &mut self.game;
        let another = hosted.host.with_save(|save| {
            if before.actions.is_none() || save.seed() != game.seed() {
                return Game::open_under(save, game.ruleset().clone()).map(Some);
            }
            game.follow(save).map(|()| None)
        });
        if let Some(game) = another.transpose()?.flatten() {
            return self.replace_game(game, services);
        }
        self.changed(services)
    }
}

/// The addresses of this computer at which guests could reach it, its own loopback first.
pub(crate) fn addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let outer = interfaces.iter().map(|it| it.ip()).filter(|it| it.is_ipv4() && !it.is_loopback());
    std::iter::once(IpAddr::from([127, 0, 0, 1])).chain(outer).collect()
}

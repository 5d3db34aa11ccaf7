//! Runs a program of the designer's that gives the hosted table an address on the internet.

use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tilewright::{Problem, Result};

use super::Hosting;
use super::mailbox::Mailbox;

/// How many of its last lines are shown, to tell why it gives no address.
const MOST_LINES: usize = 6;

/// A running tunnel. Dropping it ends the program.
pub(crate) struct Tunnel {
    program: Child,
    said: Arc<Mutex<TunnelOutput>>,
}

/// What the program has printed.
#[derive(Clone, Default)]
pub(crate) struct TunnelOutput {
    pub address: Option<String>,
    pub lines: Vec<String>,
    pub has_ended: bool,
}

impl Tunnel {
    /// The command is split into words as a shell would, but no shell runs it.
    pub(super) fn start(command: &str, table: SocketAddr, mailbox: &Mailbox) -> Result<Self> {
        // A backslash is a part of a path on Windows.
        let command =
            if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
        let command = command.replace("{address}", &table.to_string());
        let words =
            shlex::split(&command.replace("{port}", &table.port().to_string())).unwrap_or_default();
        let Some((name, arguments)) = words.split_first() else {
            return Err(Problem::new("this command is empty, or has a quote that is not closed"));
        };
        let failed = |error| {
            Problem::new(format!("cannot start {name}: {error}"))
                .with_help("install it first, or give the whole path of the program")
        };
        let (output, input) = std::io::pipe().map_err(failed)?;
        let mut command = Command::new(name);
        // Some, such as ssh, end when their input does.
        command.args(arguments).stdin(Stdio::piped());
        let program = command.stdout(input.try_clone().map_err(failed)?).stderr(input).spawn();
        let tunnel = Self { program: program.map_err(failed)?, said: Arc::default() };
        let (said, mailbox) = (tunnel.said.clone(), mailbox.clone());
        std::thread::spawn(move || listen(output, &said, &mailbox));
        Ok(tunnel)
    }

    pub fn said(&self) -> TunnelOutput {
        locked(&self.said).clone()
    }
}

impl Drop for Tunnel {
    fn drop(&mut self) {
        self.program.kill().and_then(|()| self.program.wait()).ok();
    }
}

fn locked(said: &Mutex<TunnelOutput>) -> MutexGuard<'_, TunnelOutput> {
    said.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen(output: impl Read, said: &Mutex<TunnelOutput>, mailbox: &Mailbox) {
    for line in BufReader::new(output).split(b'\n').map_while(std::result::Result::ok) {
        let line = String::from_utf8_lossy(&line).replace(char::is_control, " ");
        let mut said = locked(said);
        // A later line may quote any visitor's request, so the first address stays.
        if said.address.is_none() {
            said.address = address_in(&line).map(str::to_owned);
            mailbox.post(Hosting::CatchUp);
        }
        said.lines.push(line);
        let surplus = said.lines.len().saturating_sub(MOST_LINES);
        said.lines.drain(..surplus);
    }
    locked(said).has_ended = true;
    mailbox.post(Hosting::CatchUp);
}

/// An address that is a site alone. Those with a path lead to the program's terms and manuals.
fn address_in(line: &str) -> Option<&str> {
    line.match_indices("https://").find_map(|(start, scheme)| {
        let rest = &line[start + scheme.len()..];
        let is_in_site = |letter: char| letter.is_ascii_alphanumeric() || ".-:".contains(letter);
        let site = rest.split(|letter| !is_in_site(letter)).next()?;
        let is_alone = !rest[site.len()..].starts_with(['/', '@']) && site.contains('.');
        is_alone
            .then(|| line[start..start + scheme.len() + site.len()].trim_end_matches(['.', ':']))
    })
}

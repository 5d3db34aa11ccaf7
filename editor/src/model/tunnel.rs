//! Runs a program of the designer's that gives the hosted table an address on the internet.

use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tilewright::host::{Host, TableProbe};
use tilewright::{Problem, Result};

use super::Hosting;
use super::mailbox::Mailbox;

/// How many of its last lines are shown.
const MOST_LINES: usize = 6;
/// How many of the addresses that it prints are tried.
const MOST_CANDIDATES: usize = 8;
/// The wait before each try. A program may print its address well before that works.
const PAUSE: Duration = Duration::from_secs(2);

/// A running tunnel. Dropping it ends the program.
pub(crate) struct Tunnel {
    program: Child,
    news: Arc<Mutex<TunnelNews>>,
}

/// What the program has printed, and what has come of trying the addresses in that.
#[derive(Clone, Default)]
pub(crate) struct TunnelNews {
    /// The first that has been seen to reach the table.
    pub address: Option<String>,
    /// Each one that was printed, and once it has been tried, why it does not reach the table.
    pub candidates: Vec<(String, Option<Problem>)>,
    pub lines: Vec<String>,
    pub has_ended: bool,
}

impl Tunnel {
    /// The command is split into words as a shell would, but no shell runs it.
    pub(super) fn start(command: &str, host: &Host, mailbox: &Mailbox) -> Result<Self> {
        let (table, probe) = (host.address(), host.probe());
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
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let program = command.stdout(input.try_clone().map_err(failed)?).stderr(input).spawn();
        let tunnel = Self { program: program.map_err(failed)?, news: Arc::default() };
        let (news, editor) = (tunnel.news.clone(), mailbox.clone());
        std::thread::spawn(move || listen(output, table, &news, &editor));
        let (news, editor) = (tunnel.news.clone(), mailbox.clone());
        std::thread::spawn(move || try_candidates(&probe, &news, &editor));
        Ok(tunnel)
    }

    pub fn news(&self) -> TunnelNews {
        locked(&self.news).clone()
    }
}

impl Drop for Tunnel {
    fn drop(&mut self) {
        locked(&self.news).has_ended = true;
        self.program.kill().and_then(|()| self.program.wait()).ok();
    }
}

fn locked(news: &Mutex<TunnelNews>) -> MutexGuard<'_, TunnelNews> {
    news.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen(output: impl Read, table: SocketAddr, news: &Mutex<TunnelNews>, mailbox: &Mailbox) {
    for line in BufReader::new(output).split(b'\n').map_while(std::result::Result::ok) {
        let line = String::from_utf8_lossy(&line).replace(char::is_control, " ");
        let mut news = locked(news);
        for address in sites_in(&line).filter(|site| may_be_a_tunnel(site, table)) {
            let is_new = news.candidates.iter().all(|(known, _)| known != address);
            if is_new && news.candidates.len() < MOST_CANDIDATES {
                news.candidates.push((address.to_owned(), None));
            }
        }
        news.lines.push(line);
        let surplus = news.lines.len().saturating_sub(MOST_LINES);
        news.lines.drain(..surplus);
        mailbox.post(Hosting::CatchUp);
    }
    locked(news).has_ended = true;
    mailbox.post(Hosting::CatchUp);
}

/// Tries each address again and again, until one reaches the table or the program ends.
fn try_candidates(probe: &TableProbe, news: &Mutex<TunnelNews>, mailbox: &Mailbox) {
    while !locked(news).has_ended {
        let candidates = locked(news).candidates.clone();
        std::thread::sleep(if candidates.is_empty() { PAUSE / 10 } else { PAUSE });
        for (index, (address, _)) in candidates.into_iter().enumerate() {
            let problem = probe.check(&address).err();
            let mut news = locked(news);
            news.address = problem.is_none().then_some(address);
            news.candidates[index].1 = problem;
            mailbox.post(Hosting::CatchUp);
            if news.address.is_some() || news.has_ended {
                return;
            }
        }
    }
}

/// The addresses that are a site alone. Those with a path lead to the program's terms and manuals.
fn sites_in(line: &str) -> impl Iterator<Item = &str> {
    line.match_indices("http").filter_map(|(start, _)| {
        let from = &line[start..];
        let site = from.strip_prefix("https://").or_else(|| from.strip_prefix("http://"))?;
        let rest =
            site.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || ".-:".contains(it));
        let path = rest.strip_prefix('/').filter(|path| path.starts_with(char::is_alphanumeric));
        let is_alone = rest.len() < site.len() && path.is_none() && !rest.starts_with('@');
        is_alone.then(|| from[..from.len() - rest.len()].trim_end_matches(['.', ':']))
    })
}

/// The table's code must not leave this computer unencrypted, and its own address is no tunnel.
fn may_be_a_tunnel(site: &str, table: SocketAddr) -> bool {
    site.strip_prefix("http://").is_none_or(|plain| {
        plain
            .parse::<SocketAddr>()
            .is_ok_and(|it| it.ip().is_loopback() && it.port() != table.port())
    })
}

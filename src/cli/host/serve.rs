use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use clap::Args;
use serde_json::json;
use tilewright::Result;
use tilewright::host::{Host, Options, Status};

use crate::cli::options::RulesArgs;
use crate::cli::output::{Output, note, warn};

#[derive(Debug, Args)]
pub struct Serve {
    #[command(flatten)]
    rules: RulesArgs,
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = Options::PORT)]
    port: u16,
    /// The address to listen on. Give this computer's address on your network to let others in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    bind: IpAddr,
    /// The address at which guests reach the table through a proxy, such as https://example.org
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// Keep the game in this file, and resume it from there [default: one in your data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Set a kept game aside, and open an empty table with new links
    #[arg(long)]
    fresh: bool,
    /// The number from which the first deal follows [default: one that nobody can guess]
    #[arg(long)]
    seed: Option<u64>,
    /// The least time that a bot takes over an action [default: 600]
    #[arg(long, value_name = "MILLISECONDS")]
    bot_pause: Option<u16>,
}

enum News {
    Changed,
    Interrupted,
    Ended,
}

/// The table's thread holds this, so it is dropped if that thread ends.
struct TableNews(mpsc::Sender<News>);

impl TableNews {
    fn tell(&self) {
        self.0.send(News::Changed).ok();
    }
}

impl Drop for TableNews {
    fn drop(&mut self) {
        self.0.send(News::Ended).ok();
    }
}

impl Serve {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let (sender, news) = mpsc::channel();
        let table = TableNews(sender.clone());
        let host = Host::start(self.options()?, move || table.tell())?;
        if let Err(error) = ctrlc::set_handler(move || _ = sender.send(News::Interrupted)) {
            note(format!("warning: Ctrl-C will not try a failed save again: {error}"));
        }
        let opened = json!({
            "link": host.link(),
            "own_link": host.own_link(),
            "address": host.address(),
            "save": host.save_path().to_string_lossy(),
        });
        output.result(&opened, || {
            format!(
                "Send your guests this link: {}\nOpen this one yourself, to add bots and remove guests: {}",
                host.link(),
                host.own_link()
            )
        });
        let mut told = host.status();
        self.explain(&host, &told);
        while let Ok(News::Changed) = news.recv() {
            let status = host.status();
            tell_news(&told, &status);
            told = status;
        }
        host.stop()?;
        note("The table is closed. Run the same command to resume it.");
        Ok(ExitCode::SUCCESS)
    }

    fn options(&self) -> Result<Options> {
        let mut options = Options::new(self.rules.recipe()?);
        options.address = (self.bind, self.port).into();
        options.public_url.clone_from(&self.public_url);
        options.save_path.clone_from(&self.save);
        options.versions = tilewright::files::data_folder().ok();
        options.fresh = self.fresh;
        options.seed = self.seed;
        if let Some(pause) = self.bot_pause {
            options.bot_pause = Duration::from_millis(pause.into());
        }
        Ok(options)
    }

    fn explain(&self, host: &Host, status: &Status) {
        if self.public_url.is_none() && self.bind.is_loopback() {
            note("Only this computer can open the links. To let others in, see --bind.");
        } else if self.public_url.is_none() && self.bind.is_unspecified() {
            note("For other computers, put this one's name or address in place of \"localhost\".");
        }
        if let Some(actions) = status.actions {
            note(format!("The game resumes after move {actions}. For a new table, add --fresh."));
        }
        host.remarks().iter().for_each(note);
        status.problem.iter().for_each(warn);
        note(format!("The game is kept in {}. Press Ctrl-C to stop.", host.save_path().display()));
    }
}

fn tell_news(before: &Status, now: &Status) {
    for new in now.notes.strip_prefix(&before.notes[..]).unwrap_or(&now.notes) {
        note(format!("Note from {} at move {}: {}", new.author, new.action, new.text));
    }
    for new in now.other_notes.iter().skip(before.other_notes.len()) {
        note(format!("Note from {} between games: {}", new.author, new.text));
    }
    match &now.problem {
        _ if now.problem == before.problem => {}
        Some(problem) => warn(problem),
        None => note("The table is in order again."),
    }
}

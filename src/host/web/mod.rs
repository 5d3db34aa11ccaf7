//! Serves the page and carries messages to and from the table. It knows nothing of games.

mod allowance;
mod listener;
mod origin;
mod routes;
mod socket;

use std::thread::JoinHandle;

use tokio::sync::oneshot;

pub use origin::PublicUrl;
pub use routes::Shared;

use crate::threads::spawn;
use crate::{Problem, Result};

/// The thread that does all the networking. Dropping this closes the port and every connection.
#[derive(Debug)]
pub struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Server {
    pub fn start(listener: std::net::TcpListener, site: Shared) -> Result<Self> {
        let cannot = |error| Problem::new(format!("cannot start the server: {error}"));
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot)?;
        let listener = {
            let _inside = runtime.enter();
            listener::Limited::new(tokio::net::TcpListener::from_std(listener).map_err(cannot)?)
        };
        let (stop, stopped) = oneshot::channel();
        let thread = spawn("host web", move || {
            runtime.spawn(axum::serve(listener, site.router()).into_future());
            runtime.block_on(stopped).ok();
        })?;
        Ok(Self(Some((stop, thread))))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            stop.send(()).ok();
            thread.join().ok();
        }
    }
}

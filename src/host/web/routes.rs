//! Everything lies under `/CODE/`, and the page's addresses are relative, so a proxy can move it.

use std::sync::{Arc, mpsc};

use axum::Router;
use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tokio::sync::Semaphore;

use super::origin::{self, PublicUrl};
use super::socket::{self, Doorway};
use crate::host::secret::Secret;
use crate::host::table::TableEvent;
use crate::host::wire::FaceShelf;
use crate::host::{TableProbe, limits};

#[derive(rust_embed::Embed)]
#[folder = "src/host/page"]
struct PageFiles;

const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";
/// A face may hold a designer's own image, which must run nothing even if it is opened by itself.
const FACE_POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox";
/// The rulebook holds a stranger's words, and is shown inside the page. `default-src` forbids every
/// script. Without `allow-scripts`, Safari would not run the page's own listener for Esc there.
const RULEBOOK_POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; \
    frame-ancestors 'self'; sandbox allow-same-origin allow-scripts";

/// What the routes share.
pub struct Shared {
    code: Secret,
    probe: TableProbe,
    public_url: Option<PublicUrl>,
    shelf: FaceShelf,
    pages: Arc<Semaphore>,
    doorway: Doorway,
}

impl Shared {
    pub fn new(
        code: Secret,
        probe: TableProbe,
        public_url: Option<PublicUrl>,
        shelf: FaceShelf,
        events: mpsc::Sender<TableEvent>,
    ) -> Self {
        let pages = Arc::new(Semaphore::new(limits::PAGES));
        Self { code, probe, public_url, shelf, pages, doorway: Doorway::new(events) }
    }

    pub(super) fn router(self) -> Router {
        let site = Arc::new(self);
        Router::new()
            .route("/{code}", get(add_slash))
            .route("/{code}/", get(async || page_file("index.html")))
            .route("/{code}/socket", get(open_socket))
            .route("/{code}/faces/{file}", get(face))
            .route("/{code}/rulebook", get(rulebook))
            .route(
                "/{code}/{file}",
                get(async |Path((_, file)): Path<(String, String)>| page_file(&file)),
            )
            .layer(middleware::from_fn_with_state(site.clone(), guard))
            .with_state(site)
    }
}

/// Refuses whatever lacks the code, and gives every answer the headers that keep the code private.
async fn guard(State(site): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let first_part = request.uri().path().split('/').nth(1).unwrap_or_default();
    let mut response = if site.code.is(first_part) {
        next.run(request).await
    } else if let Some(answer) = site.probe.answer_to(first_part) {
        answer.to_owned().into_response()
    } else {
        let help = "There is no table at this address. Ask your host for the whole link.";
        (StatusCode::NOT_FOUND, [("tilewright-table", "unknown")], help).into_response()
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, PAGE_POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn add_slash(Path(code): Path<String>) -> Redirect {
    Redirect::temporary(&format!("{code}/"))
}

fn page_file(name: &str) -> Response {
    match PageFiles::get(name) {
        Some(file) => ([(header::CONTENT_TYPE, media_type(name))], file.data).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

async fn face(
    State(site): State<Arc<Shared>>,
    Path((_, file)): Path<(String, String)>,
) -> Response {
    let Some(bytes) = site.shelf.get(&file) else { return StatusCode::NOT_FOUND.into_response() };
    let headers = [
        (header::CONTENT_TYPE, media_type(&file)),
        (header::CONTENT_SECURITY_POLICY, FACE_POLICY),
        (header::CACHE_CONTROL, "private, max-age=86400, immutable"),
    ];
    (headers, bytes).into_response()
}

async fn rulebook(State(site): State<Arc<Shared>>) -> Response {
    let page = tokio::task::spawn_blocking(move || site.shelf.rulebook()).await;
    let Ok(Some(page)) = page else { return StatusCode::NOT_FOUND.into_response() };
    let headers = [
        (header::CONTENT_TYPE, media_type("html")),
        (header::CONTENT_SECURITY_POLICY, RULEBOOK_POLICY),
    ];
    (headers, page).into_response()
}

async fn open_socket(
    State(site): State<Arc<Shared>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !origin::is_own(&headers, site.public_url.as_ref()) {
        return (StatusCode::FORBIDDEN, "Only the table's own page may connect.").into_response();
    }
    let place = site.pages.clone().try_acquire_owned().ok();
    upgrade
        .read_buffer_size(limits::MESSAGE_BYTES)
        .max_message_size(limits::MESSAGE_BYTES)
        .max_frame_size(limits::MESSAGE_BYTES)
        .on_upgrade(async move |socket| match place {
            Some(_place) => socket::serve(socket, &site.doorway).await,
            // A page cannot read why an upgrade failed, so it is let in to be told.
            None => {
                let reason = format!("The table is full: {} pages are open.", limits::PAGES);
                socket::turn_away(socket, &reason).await;
            }
        })
}

fn media_type(file: &str) -> &'static str {
    match file.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "application/octet-stream",
    }
}

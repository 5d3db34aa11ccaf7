//! The panels, one a file. Each reads the model and sends commands through a [`Kit`].
//!
//! A panel keeps only what no other part needs, such as half-typed text. It may use `model`
//! and the runtime.

mod alerts;
mod builder;
mod code;
mod create;
mod dialog;
mod fonts;
mod gallery;
mod host;
mod lab;
mod lobby;
mod manage;
mod print;
mod prompt;
mod resume;
mod rulebook;
mod rules;
mod shortcuts;
mod side;
mod start;
mod studio;
mod table;
mod theme;
mod timeline;
mod top_bar;
mod versions;
mod widgets;

use egui::{Context, Ui};
use tilewright::view::Spot;

use crate::model::{Builder, Command, Editor, Experiments, PlayCommand, Screen, Session, Tab};
use gallery::TextureGallery;

/// What every panel draws with, and how it asks for something to be done.
struct Kit {
    gallery: TextureGallery,
    commands: Vec<Command>,
    /// Whether the rulebook is open.
    is_reading: bool,
    /// What a panel wants lit on the table in this frame.
    lit: Vec<Spot>,
}

impl Kit {
    fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    /// Sends the command if the widget was clicked.
    fn on_click(&mut self, response: egui::Response, command: impl Into<Command>) {
        let command = command.into();
        let is_final = matches!(
            command,
            Command::Play(PlayCommand::Act(_) | PlayCommand::MoveByHand(_)) | Command::PlayAgain
        );
        if widgets::is_meant(&response) || response.clicked() && !is_final {
            self.send(command);
        }
    }
}

/// The panels of the window.
pub(crate) struct Window {
    kit: Kit,
    dialog: dialog::PathDialog,
    start: start::StartScreen,
    reader: rulebook::RulebookPanel,
    panels: SessionPanels,
    title: String,
}

/// What the panels remember about one game.
#[derive(Default)]
struct SessionPanels {
    table: table::TablePanel,
    sentence: builder::SentenceEditor,
    components: studio::ComponentsTab,
    code: code::CodePane,
    versions: versions::VersionsPage,
    host: host::HostPage,
    side: side::SidePanel,
}

impl Window {
    pub fn new(context: &Context) -> Self {
        fonts::install(context);
        theme::install(context);
        let kit = Kit {
            gallery: TextureGallery::new(context),
            commands: Vec::new(),
            is_reading: false,
            lit: Vec::new(),
        };
        Self {
            kit,
            dialog: Default::default(),
            reader: Default::default(),
            panels: Default::default(),
            start: Default::default(),
            title: String::new(),
        }
    }

    /// Draws a frame, and returns what the user asked for.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) -> Vec<Command> {
        self.kit.gallery.begin_frame();
        self.kit.lit.clear();
        shortcuts::read(ui, editor, &mut self.kit);
        // What is typed in the same frame as Ctrl+S must be taken in before it is saved.
        let by_keyboard = std::mem::take(&mut self.kit.commands);
        if editor.session().is_none() {
            self.panels = SessionPanels::default();
        }
        alerts::message(ui, editor, &mut self.kit);
        match editor.screen() {
            Screen::Start(shelf) => self.start.show(ui, editor, shelf, &mut self.kit),
            Screen::Lobby(choices) => {
                self.reader.show(ui, &choices.ruleset, None, &mut self.kit);
                lobby::show(ui, choices, &mut self.kit);
            }
            Screen::Table(session) => self.session(ui, editor, session),
        }
        self.dialog.show(ui, editor, &mut self.kit);
        editor.resuming.iter().for_each(|resuming| resume::show(ui, resuming, &mut self.kit));
        let title = top_bar::window_title(editor.session());
        if title != self.title {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        self.kit.commands.drain(..).chain(by_keyboard).collect()
    }

    fn session(&mut self, ui: &mut Ui, editor: &Editor, session: &Session) {
        let (kit, panels) = (&mut self.kit, &mut self.panels);
        if session.experiments.is_running() {
            ui.ctx().request_repaint_after(Experiments::REFRESH);
        }
        top_bar::show(ui, session, kit);
        // The rulebook takes the place of the panel at the side.
        let (game, has_side) = (session.game(), !kit.is_reading);
        self.reader.show(ui, game.ruleset(), game.engine().phase(game.state()), kit);
        match session.tab {
            Tab::Table if let Some(Builder::Gallery(gallery)) = &session.builder => {
                alerts::show(ui, editor, kit);
                builder::gallery(ui, session, gallery, kit);
            }
            Tab::Table if let Some(trial) = session.trial() => {
                let pointed_at = has_side
                    .then(|| panels.side.show(ui, session, kit))
                    .filter(|it| !it.is_empty());
                panels.sentence.show(ui, session, trial, kit);
                if session.is_demonstrating() {
                    prompt::show(ui, session, &mut panels.table.hand, kit);
                }
                alerts::show(ui, editor, kit);
                let spotlight = pointed_at.unwrap_or_else(|| builder::matches(session, trial));
                panels.table.show(ui, session, spotlight, kit);
            }
            Tab::Table => {
                let spotlight =
                    if has_side { panels.side.show(ui, session, kit) } else { Vec::new() };
                timeline::show(ui, session, kit);
                prompt::show(ui, session, &mut panels.table.hand, kit);
                alerts::show(ui, editor, kit);
                panels.table.show(ui, session, spotlight, kit);
            }
            Tab::Components => {
                alerts::show(ui, editor, kit);
                panels.components.show(ui, session, kit);
            }
            Tab::Rules => {
                let is_playing = session.builder.is_none();
                if is_playing {
                    prompt::show(ui, session, &mut panels.table.hand, kit);
                }
                alerts::show(ui, editor, kit);
                session.page.iter().for_each(|page| rules::show(ui, session, page, kit));
                if is_playing && has_side {
                    panels.table.show(ui, session, Vec::new(), kit);
                }
            }
            Tab::Files => {
                if has_side {
                    panels.side.show(ui, session, kit);
                }
                alerts::show(ui, editor, kit);
                panels.code.show(ui, session, kit);
            }
            Tab::Lab => {
                alerts::show(ui, editor, kit);
                lab::show(ui, session, kit);
            }
            Tab::Versions => {
                alerts::show(ui, editor, kit);
                panels.versions.show(ui, session, kit);
            }
            Tab::Host => {
                alerts::show(ui, editor, kit);
                panels.host.show(ui, session, editor.preferences(), kit);
            }
        }
    }
}

//! Somebody at a window that has no display, with a data folder of their own.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Key, Modifiers, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright_editor::App;
use tilewright_editor::model::{Command, Editor, Home, Lab, Notice, PlayCommand, Session};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct User {
    pub window: Harness<'static, App>,
    folder: tempfile::TempDir,
}

fn window(home: &Path) -> Harness<'static, App> {
    let editor = Editor::new(Home::new(home), || ()).with_pace(Duration::ZERO);
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05);
    builder.build_eframe(|creation| App::new(&creation.egui_ctx, editor))
}

impl User {
    /// At the start screen.
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { window: window(&folder.path().join("home")), folder }
    }

    /// At a table of people, some random actions into a copy of a game, in the folder `rules`.
    pub fn at(game: &str, players: usize, actions: usize) -> Self {
        let mut user = Self::new();
        let copy = Source::Bundled(game.to_owned()).copy_to(&user.path("rules")).unwrap();
        let people = ["Ann", "Zoë", "Jürgen", "Dai", "Eve"][..players].iter().copied();
        let ruleset = Ruleset::load(&Recipe::new(copy)).unwrap();
        let mut game = Game::new(ruleset, people.map(Player::person).collect(), 7).unwrap();
        while game.position() < actions && !game.state().is_over() {
            game.play(&Bot::Random.choose(game.engine(), game.state(), 1).unwrap()).unwrap();
        }
        game.save().write(&user.path("game.json")).unwrap();
        user.apply(Command::Open(user.path("game.json")));
        user.apply(Lab::CompareOnSave(false));
        user
    }

    /// Opens the program afresh, without letting the old window do anything more.
    pub fn restart(&mut self) {
        self.window = window(&self.path("home"));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first `old` in a file, as another program would, and gives its line.
    pub fn edit(&self, name: &str, old: &str, new: &str) -> usize {
        let text = self.read(name);
        let at = text.find(old).unwrap_or_else(|| panic!("{name} does not hold {old:?}"));
        tilewright::files::write(&self.path(name), text.replacen(old, new, 1)).unwrap();
        text[..at].matches('\n').count() + 1
    }

    pub fn session(&self) -> &Session {
        self.window.state().editor().session().unwrap()
    }

    pub fn game(&self) -> &Game {
        self.session().game()
    }

    pub fn totals(&self) -> Vec<i64> {
        let scene = self.session().scene();
        (0..scene.seats.len()).map(|seat| scene.sheet.total(seat)).collect()
    }

    pub fn apply(&mut self, command: impl Into<Command>) {
        self.window.state_mut().apply(command);
        self.settle();
    }

    fn settle(&mut self) {
        self.window.run_steps(3);
    }

    pub fn error(&self) -> Option<String> {
        match self.window.state().editor().message()? {
            Notice::Error(problem) => Some(problem.summary()),
            Notice::Notice(_) => None,
        }
    }

    /// The last widget of a name, which is the one on top.
    pub fn find<'a>(&'a self, name: &'a str) -> Node<'a> {
        let found = self.window.query_all_by_label(name).last();
        found.unwrap_or_else(|| panic!("nothing is called {name:?} among {:?}", self.names()))
    }

    pub fn names(&self) -> Vec<String> {
        let all = self.window.root().children_recursive().map(|node| node.accesskit_node());
        all.filter_map(|node| node.label().or_else(|| node.value())).collect()
    }

    pub fn sees(&self, words: &str) -> bool {
        self.names().iter().any(|name| name.contains(words))
    }

    #[track_caller]
    pub fn assert_sees(&self, words: &str) {
        assert!(self.sees(words), "{words:?} is not among {:?}", self.names());
    }

    /// Scrolls to a widget, and clicks where it is drawn.
    pub fn click(&mut self, name: &str) {
        self.window.remove_cursor();
        self.find(name).scroll_to_me();
        self.settle();
        self.find(name).click();
        self.settle();
    }

    /// Clicks the first widget whose name begins with these words.
    pub fn click_on(&mut self, start: &str) {
        let name = self.names().into_iter().find(|name| name.starts_with(start));
        self.click(&name.unwrap_or_else(|| panic!("no {start:?} among {:?}", self.names())));
    }

    /// Clicks the first of several widgets that have one name.
    pub fn click_first(&mut self, name: &str) {
        self.window.query_all_by_label(name).next().unwrap().click();
        self.settle();
    }

    pub fn press_at(&mut self, point: Pos2) {
        self.move_to(point);
        self.window.drag_at(point);
        self.settle();
    }

    pub fn move_to(&mut self, point: Pos2) {
        self.window.hover_at(point);
        self.settle();
    }

    pub fn let_go_at(&mut self, point: Pos2) {
        self.move_to(point);
        self.window.drop_at(point);
        self.settle();
    }

    /// Drags from the middle of one widget to that of another.
    pub fn drag(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|name| self.find(name).rect().center());
        self.press_at(from);
        self.let_go_at(to);
    }

    pub fn hover(&mut self, name: &str) {
        self.find(name).hover();
        self.window.run_steps(20);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces the text of a field.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.find(name).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.find(name).type_text(text);
        self.settle();
    }

    /// Answers a dialog with a path in the user's folder.
    pub fn answer(&mut self, name: &str) {
        self.fill("Path", &self.path(name).display().to_string());
        self.press(Modifiers::NONE, Key::Enter);
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(Instant::now() < deadline, "still waiting, with {:?}", self.names());
            std::thread::sleep(Duration::from_millis(5));
            self.window.step();
        }
        self.settle();
    }

    /// Plays the offer with this index by clicking, with any turns of the tile that it needs.
    pub fn play(&mut self, index: usize) {
        let (offer, before) =
            (self.session().scene().offers[index].clone(), self.game().position());
        let name = [offer.label.clone(), offer.target].join(": ");
        let name = name.trim_end_matches(": ");
        if name != offer.label && self.window.query_all_by_label(&offer.label).next().is_some() {
            self.click(&offer.label);
        }
        for _ in 0..4 {
            if self.window.query_all_by_label(name).next().is_none() {
                self.click("Turn clockwise");
            }
        }
        // The board glides to its new size.
        self.window.run_steps(6);
        self.click(name);
        assert!(self.game().position() > before, "a click on {name:?} did nothing");
    }

    pub fn go_to(&mut self, position: usize) {
        self.apply(PlayCommand::GoTo(position));
    }
}

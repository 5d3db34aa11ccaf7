use std::net::IpAddr;

use egui::{Color32, DragValue, Label, Rect, RichText, Sense, TextEdit, Ui, Vec2, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

use super::widgets::{self, bold, counted, faint, primary, section};
use super::{Kit, theme};
use crate::model::{Command, HostStart, Hosted, Hosting, Preferences, Session, addresses};

const OPENINGS: [(HostStart, &str); 3] = [
    (HostStart::NewGame, "A new game"),
    (HostStart::ThisGame, "The game that is on the table"),
    (HostStart::LastTable, "The game that I hosted last, with the same links and seats"),
];

/// Opens a table for browsers, and shows its links and its guests.
#[derive(Default)]
pub struct HostPage {
    addresses: Option<Vec<IpAddr>>,
    chosen: usize,
    opening: HostStart,
    /// The command of the tunnel, as it is being typed.
    command: Option<String>,
}

impl HostPage {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        preferences: &Preferences,
        kit: &mut Kit,
    ) {
        widgets::page(ui, 760.0, |ui| match &session.hosted {
            None => section(ui, "Host a playtest", |ui| self.choices(ui, preferences.port, kit)),
            Some(hosted) => {
                section(ui, "The table is open", |ui| links(ui, hosted, kit));
                ui.add_space(8.0);
                let command = self.command.get_or_insert_with(|| preferences.tunnel.clone());
                section(ui, "Friends outside your network", |ui| tunnel(ui, hosted, command, kit));
                ui.add_space(8.0);
                section(ui, "Guests", |ui| guests(ui, hosted, kit));
            }
        });
    }

    fn choices(&mut self, ui: &mut Ui, mut port: u16, kit: &mut Kit) {
        ui.label("Playtesters join from a browser, and install nothing. When you change a rule, their game carries on under it.");
        ui.add_space(6.0);
        ui.label(bold("Who can reach it", 14.0));
        let addresses = self.addresses.get_or_insert_with(addresses);
        for (index, address) in addresses.iter().enumerate() {
            let text = match address.is_loopback() {
                true => "Only this computer".to_owned(),
                false => format!("Anybody with the link on the network of {address}"),
            };
            ui.radio_value(&mut self.chosen, index, text);
        }
        ui.label(faint("Traffic is not encrypted, so choose only a network that you trust."));
        ui.horizontal(|ui| {
            let label = ui.label("Port");
            if ui.add(DragValue::new(&mut port).range(1..=u16::MAX)).labelled_by(label.id).changed()
            {
                kit.send(Hosting::Port(port));
            }
            ui.label(faint(
                "For friends outside your network, start a tunnel once the table is open.",
            ));
        });
        ui.add_space(6.0);
        ui.label(bold("What they play", 14.0));
        for (opening, text) in OPENINGS {
            ui.radio_value(&mut self.opening, opening, text);
        }
        ui.add_space(10.0);
        let start = Hosting::Start(addresses[self.chosen], self.opening);
        kit.on_click(ui.add(primary("Start hosting")), start);
    }
}

fn links(ui: &mut Ui, Hosted { host, status, .. }: &Hosted, kit: &mut Kit) {
    ui.label("Send your guests this link:");
    link(ui, host.link(), "Copy the link");
    ui.add_space(6.0);
    ui.label(
        "To play, add bots or answer what guests ask for, use your own link. Keep it to yourself.",
    );
    ui.horizontal(|ui| {
        kit.on_click(ui.button("Open it in my browser"), Command::Reveal(host.own_link().into()));
        if ui.button("Copy my own link").clicked() {
            ui.ctx().copy_text(host.own_link().to_owned());
        }
    });
    if let Some(problem) = &status.problem {
        widgets::problem(ui, problem);
    }
    ui.add_space(6.0);
    kit.on_click(ui.button("Stop hosting"), Hosting::Stop);
}

/// A link to copy, with its QR code for a phone's camera.
fn link(ui: &mut Ui, link: &str, verb: &str) {
    /// The white border that scanners need, in squares.
    const QUIET: i32 = 4;
    const SQUARE: f32 = 3.0;
    ui.horizontal_top(|ui| {
        if let Ok(code) = QrCode::encode_text(link, QrCodeEcc::Low) {
            let side = (code.size() + 2 * QUIET) as f32 * SQUARE;
            let (area, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
            widgets::hotspot(ui, area, link, &format!("QR code of {link}"), false);
            ui.painter().rect_filled(area, 4, Color32::WHITE);
            let squares = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
            for (x, y) in squares.filter(|&(x, y)| code.get_module(x, y)) {
                let corner = area.min + vec2((x + QUIET) as f32, (y + QUIET) as f32) * SQUARE;
                ui.painter().rect_filled(
                    Rect::from_min_size(corner, Vec2::splat(SQUARE)),
                    0,
                    Color32::BLACK,
                );
            }
        }
        ui.vertical(|ui| {
            ui.add(Label::new(RichText::new(link).monospace()).selectable(true));
            if ui.add(primary(verb)).clicked() {
                ui.ctx().copy_text(link.to_owned());
            }
        });
    });
}

fn tunnel(ui: &mut Ui, hosted: &Hosted, command: &mut String, kit: &mut Kit) {
    let news = hosted.tunnel.as_ref().map(|tunnel| tunnel.news());
    if let Some(news) = &news {
        let printed =
            |ui: &mut Ui| news.lines.iter().for_each(|line| _ = ui.label(faint(line).monospace()));
        if let Some(outer) = hosted.outer_link() {
            ui.label("Anybody who has this link can join, from anywhere:");
            link(ui, &outer, "Copy this link");
            ui.collapsing("What its program prints", printed);
        } else if news.has_ended {
            ui.label("The tunnel's program has ended.");
            printed(ui);
        } else {
            ui.label("Waiting for an address that reaches this table…");
            for problem in news.candidates.iter().filter_map(|(_, problem)| problem.as_ref()) {
                ui.label(RichText::new(problem.message()).color(theme::SKY));
            }
            printed(ui);
        }
    }
    if news.is_some_and(|news| !news.has_ended) {
        return kit.on_click(ui.button("End the tunnel"), Hosting::Tunnel(None));
    }
    ui.label(faint("A tunnel gives the table an address on the internet. Install cloudflared, or give the command of another such program."));
    ui.horizontal(|ui| {
        let field =
            TextEdit::singleline(command).font(egui::TextStyle::Monospace).margin(vec2(6.0, 5.0));
        ui.add(field.desired_width(ui.available_width() - 150.0))
            .accessible_name("The tunnel's command");
        kit.on_click(ui.button("Start a tunnel"), Hosting::Tunnel(Some(command.clone())));
    });
}

fn guests(ui: &mut Ui, Hosted { status, .. }: &Hosted, kit: &mut Kit) {
    ui.label(faint(match status.actions {
        None => "No game has started. Once one has, the Table tab follows it.".to_owned(),
        Some(actions) => {
            format!("{} so far. The Table tab follows the game.", counted(actions, "action"))
        }
    }));
    for guest in &status.attendees {
        ui.horizontal(|ui| {
            if let Some(seat) = guest.seat {
                widgets::picture(ui, kit, widgets::token(seat), 22.0);
            }
            ui.label(bold(&guest.name, 14.0));
            ui.label(faint(match (guest.is_connected, guest.seat) {
                (false, _) => "is away",
                (true, Some(_)) => "plays",
                (true, None) => "watches",
            }));
        });
    }
    for note in status.other_notes.iter().chain(&status.notes) {
        let text = format!("💬 {}, at action {}: {}", note.author, note.action, note.text);
        ui.label(RichText::new(text).color(theme::SKY));
    }
}

use std::net::IpAddr;

use egui::{Label, RichText, Ui};

use super::widgets::{self, bold, counted, faint, primary, section};
use super::{Kit, theme};
use crate::model::{Command, Hosted, Hosting, Opening, Session, addresses};

const OPENINGS: [(Opening, &str); 3] = [
    (Opening::NewGame, "A new game"),
    (Opening::ThisGame, "The game that is on the table"),
    (Opening::LastTable, "The game that I hosted last, with the same links and seats"),
];

/// Opens a table for browsers, and shows its links and its guests.
#[derive(Default)]
pub struct HostPage {
    addresses: Option<Vec<IpAddr>>,
    chosen: usize,
    opening: Opening,
}

impl HostPage {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        widgets::page(ui, 760.0, |ui| match &session.hosted {
            None => section(ui, "Host a playtest", |ui| self.choices(ui, kit)),
            Some(hosted) => {
                section(ui, "The table is open", |ui| links(ui, hosted, kit));
                ui.add_space(8.0);
                section(ui, "Guests", |ui| guests(ui, hosted, kit));
            }
        });
    }

    fn choices(&mut self, ui: &mut Ui, kit: &mut Kit) {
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
    ui.horizontal(|ui| {
        if ui.add(primary("Copy the link")).clicked() {
            ui.ctx().copy_text(host.link().to_owned());
        }
        ui.add(Label::new(RichText::new(host.link()).monospace()).selectable(true));
    });
    ui.add_space(6.0);
    ui.label("To play, add bots or remove a guest, use your own link. Keep it to yourself.");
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

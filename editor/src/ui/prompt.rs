//! What to do now, what has just happened, and the actions that need a button.

use egui::text::LayoutJob;
use egui::{Align, Button, FontSelection, Label, Layout, Panel, RichText, ScrollArea, Ui, vec2};
use tilewright::art::seat_colour;
use tilewright::view::Offer;

use super::table::{Hand, by_hand, offer_name, preview};
use super::widgets::{self, bold, faint, primary};
use super::{Kit, fonts, rulebook, theme};
use crate::model::{PlayCommand, Session};

/// More actions than this go in a menu.
const MOST_BUTTONS: usize = 4;
/// It is the same whatever the words, so that the table does not jump.
const HEIGHT: f32 = 68.0;
/// The sizes that the prompt can have, each with the most lines for which there is then room.
const FITTINGS: [(f32, usize); 4] = [(16.0, 1), (14.0, 2), (12.5, 2), (12.5, 3)];

pub fn show(ui: &mut Ui, session: &Session, hand: &mut Hand, kit: &mut Kit) {
    Panel::top("prompt").exact_size(HEIGHT).frame(theme::bar(theme::SIDE)).show(ui, |ui| {
        hand.follow(session);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().interact_size.y = 32.0;
            rulebook::button(ui, kit);
            by_hand::buttons(ui, session, hand, kit);
            assistance(ui, session, kit);
            buttons(ui, session, kit);
            choices(ui, session, hand, kit);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                words(ui, session, hand, kit);
            });
        });
    });
}

fn words(ui: &mut Ui, session: &Session, hand: &Hand, kit: &mut Kit) {
    let scene = session.scene();
    if let Some(seat) = scene.seat_to_act {
        widgets::picture(ui, kit, widgets::token(seat), 34.0);
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let headline = match &hand.picked {
            _ if hand.is_arranging => {
                "Drag a pile or a grid beside, above or below another.".to_owned()
            }
            Some(_) => "Click where it goes, or press Esc.".to_owned(),
            None => headline(session),
        };
        let width = ui.available_width();
        let set =
            |size| ui.painter().layout(headline.clone(), fonts::bold(size), theme::TEXT, width);
        let fitting = FITTINGS.into_iter().find(|&(size, lines)| set(size).rows.len() <= lines);
        let (size, lines) = fitting.unwrap_or(FITTINGS[FITTINGS.len() - 1]);
        let lines = lines.min(set(size).rows.len());
        ui.add(clamped(ui, bold(headline, size), lines));
        let (news, last) = (news(session), scene.log.last().filter(|line| line.seat.is_some()));
        let has_results = session.trial().is_some() || !scene.gains.is_empty();
        let text = match (&scene.warning, &scene.outcome) {
            _ if let Some(problem) = session.game().state().stall() => {
                bold(format!("The rules wait: {}", problem.summary()), 13.0).color(theme::RED)
            }
            (Some(warning), _) => bold(warning, 13.0).color(theme::RED),
            (_, Some(outcome)) => faint(&outcome.reason),
            _ if news.is_empty() => faint(last.map_or("The game begins.", |line| &line.text)),
            _ if has_results => bold(news, 13.0).color(theme::GOLD),
            _ => faint(news),
        };
        if lines == 3 {
            return;
        }
        let line = ui.add(clamped(ui, text, 3 - lines));
        kit.lit.extend(last.filter(|_| line.hovered()).into_iter().flat_map(|it| &it.spots));
    });
}

/// What does not fit in so many lines is shown under the pointer.
fn clamped(ui: &Ui, text: RichText, lines: usize) -> Label {
    let mut job = LayoutJob::default();
    text.append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    (job.wrap.max_width, job.wrap.max_rows) = (ui.available_width(), lines);
    Label::new(ui.painter().layout_job(job))
}

fn headline(session: &Session) -> String {
    let (scene, game) = (session.scene(), session.game());
    let name = |seat: usize| scene.seats[seat].name.as_str();
    let people = game.players().iter().filter(|player| player.bot.is_none()).count();
    match scene.seat_to_act {
        None => scene.outcome.as_ref().map(|it| it.headline.clone()).unwrap_or_default(),
        Some(_) if scene.handling.as_ref().is_some_and(|it| !it.is_the_only_way) => {
            scene.prompt.clone()
        }
        Some(_) if game.state().stall().is_some() => {
            "Change the table by hand, or undo.".to_owned()
        }
        Some(_) if session.is_for_a_person() && people == 1 => scene.prompt.clone(),
        Some(seat) if session.is_for_a_person() => format!("{}: {}", name(seat), scene.prompt),
        Some(seat) if session.is_played_online() => format!("Online: {} is next.", name(seat)),
        Some(seat) if session.is_thinking() => format!("{} is thinking…", name(seat)),
        Some(seat) if session.is_paused() => format!("Paused. {} is next.", name(seat)),
        Some(_) => format!("The bots give up after {} actions.", game.ruleset().max_actions()),
    }
}

fn news(session: &Session) -> String {
    let Some(trial) = session.trial() else { return session.scene().news.clone() };
    // The effect's own words stand above, and would crowd out what it has just done.
    let own = trial.draft.text().lines().next().unwrap_or_default();
    let results = session.scene().log.last().into_iter().flat_map(|line| &line.results);
    Vec::from_iter(results.filter(|it| !it.contains(own)).cloned()).join("  ")
}

fn assistance(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    if session.is_demonstrating()
        || session.scene().handling.is_some()
        || session.game().state().stall().is_some()
    {
        return;
    }
    if session.is_for_a_person() {
        let text = if session.is_thinking() { "💡 Thinking…" } else { "💡 Hint" };
        kit.on_click(ui.add_enabled(!session.is_thinking(), Button::new(text)), PlayCommand::Hint);
    } else if session.is_paused()
        && !session.is_played_online()
        && !session.game().state().is_over()
    {
        kit.on_click(ui.add(primary("Go on from here")), PlayCommand::GoOn);
    }
}

fn buttons(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let scene = session.scene();
    let offers = Vec::from_iter(scene.choices.buttons.iter().map(|&it| (it, &scene.offers[it])));
    let mut button = |ui: &mut Ui, &(index, offer): &(usize, &Offer)| {
        let name = offer_name(offer) + if offer.ends_game { " 🏁" } else { "" };
        let is_hinted = session.hint.as_ref() == Some(&offer.action);
        let button =
            ui.add(if is_hinted { primary(&name).fill(theme::SKY) } else { primary(&name) });
        let button = button.accessible_name(offer_name(offer));
        widgets::explain(&button, |ui| preview(ui, session, index));
        kit.on_click(button, PlayCommand::Act(offer.action.clone()));
    };
    if offers.len() <= MOST_BUTTONS {
        offers.iter().rev().for_each(|offer| button(ui, offer));
    } else {
        ui.menu_button("Choose…", |ui| {
            ScrollArea::vertical().show(ui, |ui| offers.iter().for_each(|offer| button(ui, offer)));
        });
    }
}

/// A switch between the sorts of action that would otherwise compete for a click.
fn choices(ui: &mut Ui, session: &Session, hand: &mut Hand, kit: &mut Kit) {
    let colour = seat_colour(session.scene().seat_to_act.unwrap_or_default());
    let scene = session.scene();
    for offer in scene.choices.sorts.iter().rev().map(|&index| &scene.offers[index]) {
        let is_chosen = hand.holds(offer);
        let (fill, ink) = if is_chosen {
            (theme::colour(colour), theme::colour(colour.ink()))
        } else {
            (theme::CONTROL, theme::TEXT)
        };
        let room = if offer.carries.is_some() { "      " } else { "" };
        let text = bold(format!("{room}{}", offer.label), 14.0).color(ink);
        let button =
            ui.add(Button::new(text).selected(is_chosen).fill(fill)).accessible_name(&offer.label);
        if let Some(face) = &offer.carries {
            let area = egui::Rect::from_center_size(
                button.rect.left_center() + vec2(20.0, 0.0),
                vec2(26.0, 26.0),
            );
            kit.gallery.paint(ui.painter(), face, area);
        }
        if button.clicked() {
            hand.choose(offer);
        }
    }
}

//! What bots make of the moves that they have seen.

use tilewright::bots::Bot;
use tilewright::lab::Report;

use crate::games::{load_with, plan, simulate};

const BOTS: [Bot; 3] = [Bot::Greedy, Bot::Trained, Bot::Mcts { iterations: 20 }];

const CARDS: &str = r#"
    [piles]
    deck.face = "down"
    hand = { per_player = true, face = "owner" }
    trick = {}
    [cards]
    sun = { pile = "deck", count = 3 }
    moon = { pile = "deck", count = 2 }
    star = { pile = "hand" }"#;

/// The second player draws a card and does `show`, which ends the game if that is a sun. The first
/// then wins by naming its suit. Most of the cards are suns.
fn riddle(first: &str, show: &str) -> String {
    format!(
        r#"function rules.setup(game)
          game.deck:draw(game.players[2].hand)
          game:next_turn("show", game.players[{first}])
        end
        phases.show = {{ prompt = "Show.", actions = {{ {show} }} }}
        phases.guess = {{ prompt = "Guess.", actions = {{ name = {{
          targets = function() return {{ "sun", "moon" }} end,
          effect = function(game, player, suit)
            game:finish({{ #player.next.hand:cards(suit) > 0 and player or player.next }})
          end,
        }} }} }}"#
    )
}

fn report(lua: &str, bot: Bot) -> Report {
    simulate(&load_with(CARDS, lua, &[]), plan(&[bot; 2], 40, 1)).report().clone()
}

#[track_caller]
fn assert_never_wrong(lua: &str) {
    for bot in BOTS {
        let seats = report(lua, bot).seats;
        assert!(seats[0].win_rate > 0.2 && seats[1].win_rate == 0.0, "{bot}: {seats:?}");
    }
}

const FOLLOW: &str = r#"play = {
    targets = function(_, player)
      return #player.hand:cards("sun") > 0 and player.hand:cards("sun") or player.hand:cards("star")
    end,
    effect = function(game, player, card)
      card:move(game.trick)
      if card.kind == "sun" then return game:finish({}) end
      -- more
      game:next_turn("guess", game.players[1])
    end }"#;

#[test]
fn whoever_does_not_follow_suit_has_none_of_it() {
    assert_never_wrong(&riddle("2", FOLLOW));
}

#[test]
fn whoever_is_asked_for_a_card_and_gives_none_has_none() {
    let ask = r#"ask = { effect = function(game, player)
        if #player.next.hand:cards("sun") > 0 then game:finish({}) else game:go("guess") end
      end }"#;
    assert_never_wrong(&riddle("1", ask));
}

#[test]
fn a_card_that_was_drawn_since_may_be_anything() {
    // The moon is thrown away unseen, and three of the four cards that can take its place are suns.
    let exchange = "player.hand.top:remove() game.deck:draw(player.hand)";
    let seats = report(&riddle("2", &FOLLOW.replace("-- more", exchange)), Bot::Trained).seats;
    assert!(seats[0].win_rate > seats[1].win_rate, "{seats:?}");
}

#[test]
fn a_move_that_any_hand_allows_tells_nothing() {
    let wait = r#"wait = { effect = function(game) game:next_turn("guess", game.players[1]) end }"#;
    for bot in BOTS {
        let wins = report(&riddle("2", wait), bot).seats[0].win_rate;
        assert!((0.3..0.8).contains(&wins), "{bot}: {wins}");
    }
}

use tilewright::bots::Bot;
use tilewright::game::Player;

/// Who may have a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayerLevel {
    Person,
    Easy,
    Normal,
    Hard,
}

impl PlayerLevel {
    pub const ALL: [Self; 4] = [Self::Person, Self::Easy, Self::Normal, Self::Hard];

    /// None for a bot that was seated elsewhere, such as on the command line.
    pub fn of(player: &Player) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.seat(&player.name) == *player)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Person => "Person",
            Self::Easy => "Easy bot",
            Self::Normal => "Normal bot",
            Self::Hard => "Hard bot",
        }
    }

    pub fn bot(self) -> Option<Bot> {
        match self {
            Self::Person => None,
            Self::Easy => Some(Bot::Greedy),
            Self::Normal => Some(Bot::Mcts { iterations: Bot::DEFAULT_ITERATIONS }),
            Self::Hard => Some(Bot::Mcts { iterations: 4 * Bot::DEFAULT_ITERATIONS }),
        }
    }

    pub fn seat(self, name: &str) -> Player {
        self.bot().map_or_else(|| Player::person(name), |bot| Player::bot(name, bot))
    }
}

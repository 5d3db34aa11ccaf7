/// Who looks at the table, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Viewpoint {
    /// Their seat; none for a spectator.
    pub viewer: Option<usize>,
    /// How many times as wide as high their window is.
    pub aspect: f32,
    /// Whether it is as small as a phone's.
    pub is_small: bool,
    /// Whether several people share the screen. Then no seat is favoured, so that nothing jumps as
    /// they take turns. Otherwise the viewer's own things are larger if room is short.
    pub is_shared: bool,
    /// Whether they are offered moves by hand, in place of the legal ones.
    pub is_by_hand: bool,
    /// The order in which they like to hold their cards, as [`Sprite::held_as`](super::Sprite::held_as)
    /// names them. It is no part of the game.
    pub hand_order: Vec<String>,
}

impl Viewpoint {
    /// A seat, or with none a spectator, at a screen of their own.
    pub fn new(viewer: Option<usize>, aspect: f32) -> Self {
        Self {
            viewer,
            aspect,
            is_small: false,
            is_shared: false,
            is_by_hand: false,
            hand_order: Vec::new(),
        }
    }
}

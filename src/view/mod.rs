//! What one seat sees: the table as a scene to draw and click, with the secrets left out.
//!
//! A scene is built from a seat's [`Knowledge`](crate::state::Knowledge) and never from the true
//! state, so it cannot show what the seat may not know. The editor, pictures and the browser all
//! draw it. It may use `art`, `ruleset`, `state`, `script` and `game`.

mod arrange;
mod backs;
mod blocks;
mod boards;
mod choices;
mod drags;
mod feel;
mod geometry;
mod grids;
mod handling;
mod hint;
mod log;
mod movement;
mod names;
mod offers;
mod outcome;
mod packing;
mod picture;
mod preview;
mod progress;
mod rearrange;
mod rows;
mod rule_change;
mod scene;
mod sheet;
mod sprites;
mod variables;
mod viewpoint;

pub use choices::{Choices, Target};
pub use drags::Drag;
pub use feel::{FEEL, Feel};
pub use geometry::{Rect, tile_shape, zone_shapes};
pub use handling::{HandMenu, HandOption, Handling, Landing, Load};
pub use hint::hint_reason;
pub use log::LogLine;
#[cfg(feature = "host")]
pub(crate) use log::first_told;
pub use movement::{Gain, Motion};
pub use outcome::Outcome;
pub use picture::picture;
pub use preview::Preview;
pub use rearrange::{PlaceFrame, Rearrangement};
pub use rule_change::changed_moves;
pub(crate) use rule_change::changed_scores;
pub use scene::{
    Caption, Laying, Offer, Panel, RegionView, Scene, SceneArea, SeatCard, Spot, Sprite,
};
pub use sheet::{ReasonChange, ScoreSheet};
pub use viewpoint::Viewpoint;

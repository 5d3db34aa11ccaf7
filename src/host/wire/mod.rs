//! The JSON that passes between the table and a page. `page/wire.js` is written from these types.
//!
//! The page is served by the program that it talks to, so none of this is a stable interface.

mod faces;
mod messages;
mod scene;
#[cfg(test)]
mod typedefs;

pub use faces::{FaceShelf, Faces};
pub use messages::{
    ChatLine, GuestId, Hello, LineKind, Look, Message, NoteMoment, Person, Request, RoomProposal,
    RoomSeat, RoomStage, RoomView,
};
pub use scene::GameView;

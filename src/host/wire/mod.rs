//! The JSON that passes between the table and a page. `page/wire.js` has the same types.
//!
//! The page is served by the program that it talks to, so none of this is a stable interface.

mod faces;
mod messages;
mod scene;

pub use faces::{Faces, Gallery};
pub use messages::{
    GuestId, Hello, Line, LineKind, Message, Moment, Person, Request, Room, RoomProposal, RoomSeat,
    Stage,
};
pub use scene::View;

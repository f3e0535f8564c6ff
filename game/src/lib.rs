//! What happens in a binrace room: a state machine that is handed inputs and the time, and gives back events, outputs
//! and its next deadline. It has no socket, store or clock of its own.
//!
//! This crate is a part of the `binrace` binary, and any release may change its interface. The libraries for other
//! programs are `binrace-puzzle` and `binrace-protocol`.
//!
//! The modules are listed from the bottom up: each imports only from those in the groups above it.

pub mod records;

mod generated_names;
mod io;
mod policy;
mod puzzle_faults;
mod reason;
mod text;
mod timers;
pub mod to_wire;

pub mod rude_names;

mod opening;
mod results;
mod review;
pub mod settings;

pub mod league;
pub mod quick;

mod journal;
pub mod judge;

mod connections;
mod tournament;
mod writes;

mod round;
mod seats;

mod view;

mod broadcast;

mod delay;

mod room;

#[cfg(test)]
mod tests;

pub use generated_names::{generated_name, seat_name};
pub use io::{Caller, Deal, Entrance, Input, JoinRequest, Order, Output, OwnPart, Precheck, Receipt, SocketId, Source};
pub use opening::Opening;
pub use policy::Policy;
pub use reason::Reason;
pub use records::{moves_between, start_grid};
pub use results::boards::Scoring;
pub use results::standings::board_value;
pub use review::{RunSummary, review, summarise};
pub use room::Room;
pub use settings::DAILY_ROUNDS;
pub use text::is_control;
pub use tournament::{longest_tournament_ms, upcoming_starts};
pub use writes::{PendingWrites, Standings};

//! Rooms in virtual time.

mod arbitrary;
mod broadcasts;
mod clock_jumps;
mod delays;
mod fairness;
mod hosting;
mod judging;
mod knockouts;
mod modelled;
mod naming;
mod offline;
mod outcomes;
mod quick_races;
mod races;
mod ratings;
mod recovery;
mod reviews;
mod simulation;
mod solo;
mod stored_format;
mod teams;
mod tournaments;
mod watching;

//! The site in virtual time, on both stores.

mod calendar;
mod days;
mod profile;
mod rooms;
mod world;

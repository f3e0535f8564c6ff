//! The site in virtual time, on both stores.

mod calendar_feed;
mod carrying_on;
mod challenges;
mod days;
mod leagues;
mod profile;
mod rooms;
mod scheduler;
mod world;

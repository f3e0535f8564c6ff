//! A round from its start to its close.

mod closing;
pub mod configure;
mod dealer;
mod gathering;
pub mod referee;
mod scripts;
pub mod teams;

pub use closing::{Closer, Waiting, end_round};
pub use dealer::{Dealer, enter_latecomer, next_terms, set_ready};
pub use scripts::run_scripts;

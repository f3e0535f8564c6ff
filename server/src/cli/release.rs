//! `binrace release`: puts a held player's runs on the boards.

use super::operator::{Outcome, PlayerFlags, act, who};
use crate::site::operator::Action;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: PlayerFlags,

    /// As `binrace results` lists it [default: all of them]
    result: Option<String>,
}

pub async fn run(args: Args) -> Outcome {
    let (store, profile) = args.player.find().await?;
    act(&*store, &profile, Action::Release { key: args.result.clone() }).await?;
    Ok(format!("released {} of {}", args.result.as_deref().unwrap_or("every run"), who(&profile)))
}

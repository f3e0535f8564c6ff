//! `binrace ban`: shuts a player out and takes them off the boards, or lifts the ban.

use super::operator::{Outcome, PlayerFlags, act, who};
use crate::site::operator::Action;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: PlayerFlags,

    /// End the ban: the player's devices work again, and their rows return
    #[arg(long)]
    lift: bool,
}

pub async fn run(args: Args) -> Outcome {
    let (store, profile) = args.player.find().await?;
    act(&*store, &profile, if args.lift { Action::LiftBan } else { Action::Ban }).await?;
    Ok(format!("{} is {}", who(&profile), if args.lift { "not banned" } else { "banned" }))
}

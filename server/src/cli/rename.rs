//! `binrace rename`: gives a player another name, which they cannot change.

use super::operator::{Outcome, PlayerFlags, act, who};
use crate::name;
use crate::site::operator::Action;

#[derive(clap::Args)]
#[command(
    override_usage = "binrace rename [OPTIONS] <PLAYER> <NAME>\n       binrace rename [OPTIONS] <PLAYER> --unlock"
)]
pub struct Args {
    #[command(flatten)]
    player: PlayerFlags,

    /// The new name
    #[arg(required_unless_present = "unlock")]
    name: Option<String>,

    /// Let the player choose a name again
    #[arg(long, conflicts_with = "name")]
    unlock: bool,
}

pub async fn run(args: Args) -> Outcome {
    let name = args.name.as_deref().map(name::accept).transpose().map_err(|refusal| refusal.message)?;
    let (store, profile) = args.player.find().await?;
    let Some(name) = name else {
        act(&*store, &profile, Action::UnlockName).await?;
        return Ok(format!("{} can choose a name again", who(&profile)));
    };
    act(&*store, &profile, Action::Rename { name: name.clone() }).await?;
    Ok(format!("{} is now {name:?}", who(&profile)))
}

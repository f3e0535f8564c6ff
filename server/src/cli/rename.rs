//! `binrace rename`: gives a player another name.

use super::operator::{Outcome, PlayerFlags, who};
use crate::site::name;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: PlayerFlags,

    /// The new name
    name: String,
}

pub async fn run(args: Args) -> Outcome {
    let name = name::accept(&args.name).map_err(|refusal| refusal.message)?;
    let (store, profile) = args.player.find().await?;
    store.rename_player(&profile.player.id, &name).await?;
    Ok(format!("{} is now {name:?}", who(&profile)))
}

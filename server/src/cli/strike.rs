//! `binrace strike`: takes one result off the boards for good.

use super::operator::{Outcome, PlayerFlags, act, who};
use crate::site::operator::Action;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    player: PlayerFlags,

    /// As `binrace results` lists it: a round's id, daily:DATE, tournament:ID or challenge:ID
    result: String,
}

pub async fn run(args: Args) -> Outcome {
    let (store, profile) = args.player.find().await?;
    let (id, key) = (&profile.player.id, &args.result);
    if profile.struck.contains(key) {
        return Ok(format!("{key} of {} was struck already", who(&profile)));
    }
    let is_result = profile.results.iter().any(|result| result.key() == *key);
    if !is_result && !profile.standings().any(|row| row.board.key() == key) {
        return Err(format!("{} has no result {key:?}: `binrace results {id}` lists them", who(&profile)).into());
    }
    act(&*store, &profile, Action::Strike { key: key.clone() }).await?;
    Ok(format!("struck {key} of {}", who(&profile)))
}

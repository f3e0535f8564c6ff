//! What the operator's commands share: running to one report or one error, and finding a player.

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;

use binrace_game::records::{PlayerId, Profile};

use super::serve::system::survive_file_size_limit;
use super::store_flags::StoreFlags;
use crate::site::operator::{Action, Actor, find_one, perform};
use crate::store::{self, Access, OperatedStore, Store};

pub type Outcome<T = String> = Result<T, Box<dyn Error>>;

/// Prints the command's report, or its error and then gives status 1.
pub fn run(command: impl Future<Output = Outcome>) -> ExitCode {
    tracing_subscriber::fmt().with_writer(std::io::stderr).without_time().with_target(false).with_ansi(false).init();
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let command = async {
        survive_file_size_limit();
        command.await
    };
    match runtime.map_err(Box::from).and_then(|runtime| runtime.block_on(command)) {
        Ok(report) => {
            // The work is done, even if nobody reads the report.
            let _ = writeln!(std::io::stdout(), "{report}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

#[derive(clap::Args)]
pub struct PlayerFlags {
    /// The player's name where nobody else has it, or their id, as the boards under /api/boards/ give it
    player: String,

    #[command(flatten)]
    store: StoreFlags,
}

impl PlayerFlags {
    pub async fn find(&self) -> Outcome<(Arc<dyn OperatedStore>, Profile)> {
        let store = store::open_for(Access::Operate, &self.store.location()?).await?;
        let (given, found) = (&self.player, find_one(&*store, &self.player).await?);
        let profile = match &found[..] {
            [] => None,
            [id] => store.profile(id).await?,
            _ => {
                let ids = Vec::from_iter(found.iter().map(PlayerId::as_str)).join(", ");
                return Err(format!("several players have the name {given:?}: give one of the ids {ids}").into());
            }
        };
        let advice = "/api/boards/solved?date=all lists ids beside names";
        Ok((store, profile.ok_or_else(|| format!("no player has the id {given:?}, or that name: {advice}"))?))
    }
}

pub async fn act(store: &dyn Store, profile: &Profile, action: Action) -> Outcome<()> {
    let done = perform(store, store.now().await?, &Actor::Command, &profile.player.id, &action).await;
    Ok(done.map_err(|refusal| refusal.message)?)
}

/// The name is quoted and escaped, so that it cannot drive the terminal.
pub fn who(profile: &Profile) -> String {
    format!("{} {:?}", profile.player.id, profile.player.name)
}

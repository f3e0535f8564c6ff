//! `binrace restore`: a backup into an empty store of either kind.

use std::path::PathBuf;

use super::operator::Outcome;
use super::store_flags::StoreFlags;
use crate::store::backup::Backup;
use crate::store::{self, Access};

#[derive(clap::Args)]
pub struct Args {
    /// A file that `binrace backup` wrote
    file: PathBuf,

    #[command(flatten)]
    store: StoreFlags,
}

pub async fn run(args: Args) -> Outcome {
    let location = args.store.location()?;
    // Before the store is opened, so that a damaged file does not even create it.
    let backup = Backup::check(&args.file)?;
    backup.restore(&*store::open_for(Access::Restore, &location).await?).await?;
    Ok(format!("restored {}: {}", args.file.display(), backup.counts))
}

//! `binrace backup`: the whole site into one file, also while it runs.

use std::path::PathBuf;

use super::operator::Outcome;
use super::store_flags::StoreFlags;
use crate::store::{self, Access};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. An earlier backup there is replaced once the new one is whole
    file: PathBuf,

    #[command(flatten)]
    store: StoreFlags,
}

pub async fn run(args: Args) -> Outcome {
    let store = store::open_for(Access::Operate, &args.store.location()?).await?;
    let counts = store::backup::save(&*store, &args.file).await?;
    Ok(format!("wrote {}: {counts}", args.file.display()))
}

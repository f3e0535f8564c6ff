//! The flags that say where the store is, for every command that needs one.

use std::path::PathBuf;

use crate::store::Location;

#[derive(Clone, clap::Args)]
pub struct StoreFlags {
    /// The folder of the embedded store [default: the platform's data folder]
    #[arg(long, env = "BINRACE_DATA", value_name = "DIR")]
    data: Option<PathBuf>,

    /// Use Redis in place of the embedded store: redis://, rediss://, redis+sentinel://H:P,H:P/NAME or
    /// redis+cluster://H:P,H:P
    #[arg(long, env = "BINRACE_REDIS", value_name = "URL", hide_env_values = true)]
    redis: Option<String>,
}

impl StoreFlags {
    pub fn location(&self) -> Result<Location, String> {
        // Compose files and unit files often set a variable to nothing.
        match (&self.data, self.redis.as_deref().filter(|url| !url.is_empty())) {
            (Some(_), Some(_)) => {
                Err("--data (BINRACE_DATA) and --redis (BINRACE_REDIS) name two stores: give only one".to_owned())
            }
            (None, Some(url)) => Ok(Location::Redis { url: url.to_owned() }),
            (Some(folder), None) => Ok(Location::Embedded { folder: folder.clone() }),
            (None, None) => directories::ProjectDirs::from("", "", "binrace")
                .map(|folders| Location::Embedded { folder: folders.data_local_dir().to_owned() })
                .ok_or_else(|| "this account has no home folder to keep data in: name one with --data DIR".to_owned()),
        }
    }
}

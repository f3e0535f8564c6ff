//! The flags that say where the store is, for every command that needs one.

use std::ffi::OsStr;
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

fn is_from_variable(name: &str, value: impl AsRef<OsStr>) -> bool {
    std::env::var_os(name).is_some_and(|set| set == value.as_ref())
}

impl StoreFlags {
    /// A flag beats a variable. Of two variables Redis wins, since a container image sets the folder for everyone.
    pub fn location(&self) -> Result<Location, String> {
        // Compose files and unit files often set a variable to nothing.
        match (&self.data, self.redis.as_deref().filter(|url| !url.is_empty())) {
            (folder, Some(url)) if folder.as_ref().is_none_or(|folder| is_from_variable("BINRACE_DATA", folder)) => {
                Ok(Location::Redis { url: url.to_owned() })
            }
            (_, Some(url)) if !is_from_variable("BINRACE_REDIS", url) => {
                Err("--data and --redis name two stores: give only one".to_owned())
            }
            (Some(folder), _) => Ok(Location::Embedded { folder: folder.clone() }),
            (None, _) => directories::ProjectDirs::from("", "", "binrace")
                .map(|folders| Location::Embedded { folder: folders.data_local_dir().to_owned() })
                .ok_or_else(|| "this account has no home folder to keep data in: name one with --data DIR".to_owned()),
        }
    }
}

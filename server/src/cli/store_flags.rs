//! The flags that say where the store is, for every command that needs one.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::store::Location;

#[derive(Clone, clap::Args)]
pub struct StoreFlags {
    /// The folder of the embedded store [env: BINRACE_DATA] [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,

    /// Use Redis in place of the embedded store: redis://, rediss://, redis+sentinel://H:P,H:P/NAME or
    /// redis+cluster://H:P,H:P [env: BINRACE_REDIS]
    #[arg(long, value_name = "URL")]
    redis: Option<String>,
}

/// Read here and not by clap, since a flag must also beat the other store's variable.
fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

impl StoreFlags {
    /// A flag beats a variable. Of two variables Redis wins, since a container image sets the folder for everyone.
    pub fn location(&self) -> Result<Location, String> {
        let (folder, url) = match (self.data.clone(), self.redis.clone().filter(|url| !url.is_empty())) {
            (Some(_), Some(_)) => return Err("--data and --redis name two stores: give only one".to_owned()),
            (None, None) => (
                variable("BINRACE_DATA").map(PathBuf::from),
                variable("BINRACE_REDIS").map(|url| url.to_string_lossy().into_owned()),
            ),
            flags => flags,
        };
        if let Some(url) = url {
            return Ok(Location::Redis { url });
        }
        let platforms = || directories::ProjectDirs::from("", "", "binrace").map(|own| own.data_local_dir().to_owned());
        let homeless = || "this account has no home folder to keep data in: name one with --data DIR".to_owned();
        folder.or_else(platforms).map(|folder| Location::Embedded { folder }).ok_or_else(homeless)
    }
}

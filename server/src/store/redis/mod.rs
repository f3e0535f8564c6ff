//! The Redis store: single, behind Sentinel or a Cluster. Each call is one operation of a Lua script, and so is atomic.

mod archive;
mod boards;
mod client;
mod data_loss;
mod documents;
mod journals;
mod leases;
mod migrations;
mod moderation;
mod notices;
mod players;
mod script;
mod site;
#[cfg(test)]
mod tests;
mod upkeep;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::OnceCell;
use tokio_util::task::AbortOnDropHandle;

use self::client::{Router, Target};
use self::migrations::Formats;
use self::script::Call;
use super::{Access, OpenError, OperatedStore, Store, check_format};

/// How long a call, or one step of a bulk call, may take with all its tries. No player waits for an operator's command.
pub fn timeout_for(access: Access) -> Duration {
    Duration::from_secs(if access == Access::Serve { 1 } else { 10 })
}

/// How many calls a bulk job has under way: enough to hide the network, and few enough to leave Redis to the players.
const CALLS_AT_ONCE: usize = 16;

pub struct Redis {
    router: Arc<Router>,
    heartbeat_router: OnceCell<Router>,
    formats: Formats,
    _loss_watcher: Option<AbortOnDropHandle<()>>,
}

impl Store for Redis {}
impl OperatedStore for Redis {}

impl Redis {
    pub async fn open(url: &str, access: Access, timeout: Duration) -> Result<Self, OpenError> {
        let target = Target::parse(url).map_err(|why| OpenError(format!("the Redis URL is not valid: {why}")))?;
        let place = format!("Redis at {target}");
        let router = Router::open(target, timeout).await;
        let router = Arc::new(router.map_err(|why| OpenError(format!("cannot use {place}: {why}")))?);
        if router.read::<Option<u32>>(Call::site("meta").arg("format")).await?.is_none() {
            match access {
                Access::Serve => tracing::info!("{place} holds no binrace site, so a new one is made"),
                Access::Restore => {}
                Access::Operate => {
                    let advice = "give the --redis that the server has";
                    return Err(OpenError(format!("{place} holds no binrace site: {advice}")));
                }
            }
            // A new site is migrated like any other.
            router.write::<()>(Call::site("set_meta_once").arg(("format", 1))).await?;
        }
        let (required, migrated) = router.read(Call::roster("formats")).await?;
        check_format(required, &format!("the store in {place}"))?;
        if access != Access::Operate {
            for primary in router.primaries()? {
                for risk in primary.risks().await {
                    tracing::warn!("Redis at {} {risk}", primary.address);
                }
            }
        }
        let watcher = if access == Access::Serve { Some(data_loss::watch(router.clone()).await) } else { None };
        Ok(Self { router, heartbeat_router: OnceCell::new(), formats: Formats::new(migrated), _loss_watcher: watcher })
    }
}

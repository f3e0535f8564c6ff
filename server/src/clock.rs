//! The server's time: monotonic, and anchored once to the store's clock so that every node tells the same time.

use std::time::Duration;

use tokio::time::Instant;

use crate::records::Millis;

#[derive(Clone)]
pub enum Clock {
    Running {
        anchor: Instant,
        anchor_at: Millis,
    },
    /// Stands still until a test moves it.
    #[cfg(test)]
    Manual(tokio::sync::watch::Sender<Millis>),
}

impl Clock {
    pub fn anchored_at(now: Millis) -> Self {
        Self::Running { anchor: Instant::now(), anchor_at: now }
    }

    pub fn now(&self) -> Millis {
        match self {
            Self::Running { anchor, anchor_at } => anchor_at + anchor.elapsed().as_millis() as Millis,
            #[cfg(test)]
            Self::Manual(now) => *now.borrow(),
        }
    }

    pub async fn sleep_until(&self, at: Millis) {
        match self {
            Self::Running { anchor, anchor_at } => {
                let since_anchor = Duration::from_millis(at.saturating_sub(*anchor_at).max(0) as u64);
                tokio::time::sleep_until(*anchor + since_anchor).await;
            }
            #[cfg(test)]
            Self::Manual(now) => drop(now.subscribe().wait_for(|now| *now >= at).await),
        }
    }
}

//! What all handlers share. Room codes and tokens are checked through it, so that every wrong guess is counted.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use binrace_game::records::Player;
use binrace_protocol::{ErrorCode, Join, Refusal};

use super::assets::ClientBuilds;
use super::failure::Reply;
use super::proxies::Proxies;
use super::site_url::SiteUrl;
use crate::limits::{Client, Limit, Limits};
use crate::lock::locked;
use crate::node::Node;
use crate::rooms::{Outbox, RoomSession, Rooms, no_such_room};
use crate::site::Site;

const MAX_FOUND_CODES: usize = 10_000;

pub(super) type State = axum::extract::State<Arc<Web>>;

pub struct Web {
    pub(super) node: Arc<Node>,
    pub(super) site: Arc<Site>,
    pub(super) rooms: Arc<Rooms>,
    pub(super) url: SiteUrl,
    pub(super) proxies: Proxies,
    pub(super) limits: Arc<Limits>,
    pub(super) client_builds: ClientBuilds,
    /// Codes known to exist, so that each entrant of a tournament does not cost a read of its journal.
    found_codes: Mutex<HashSet<String>>,
}

impl Web {
    pub fn new(site: Arc<Site>, url: SiteUrl, proxies: Proxies, limits: Arc<Limits>) -> Arc<Self> {
        let (client_builds, found_codes) = (ClientBuilds::new(), Mutex::default());
        Arc::new(Self {
            node: site.node.clone(),
            rooms: site.rooms.clone(),
            site,
            url,
            proxies,
            limits,
            client_builds,
            found_codes,
        })
    }

    /// Runs the periodic jobs, and never returns.
    pub async fn maintain(self: Arc<Self>) {
        tokio::join!(self.limits.keep_pruning(), self.client_builds.keep_published(&self.node));
    }

    /// Fails if no room has this code.
    ///
    /// An address that is out of guesses is refused right codes too, or it could tell them from wrong ones. It still
    /// reaches rooms that it has used, and those in which `token` has a seat.
    pub(super) async fn check_code(&self, client: &Client, code: &str, token: Option<&str>) -> Reply<()> {
        let code = code.to_ascii_lowercase();
        if !client.knows_code(&code) {
            let guessed = self.guess(client, &code).await;
            let limited = guessed.as_ref().is_err_and(|failure| failure.refusal.code == ErrorCode::RateLimited);
            if !limited || self.is_seated(&code, token).await != Some(true) {
                guessed?;
            }
        }
        client.learn_code(&code);
        Ok(())
    }

    /// Checks the code, then runs `read`. That is metered if the room is not in memory, since it may load the journal.
    pub(super) async fn read_room<T>(
        &self,
        client: &Client,
        code: &str,
        token: Option<&str>,
        read: impl Future<Output = Result<T, Refusal>>,
    ) -> Reply<T> {
        self.check_code(client, code, token).await?;
        if self.rooms.is_running(code) { Ok(read.await?) } else { client.metered(read).await }
    }

    async fn guess(&self, client: &Client, code: &str) -> Reply<()> {
        client.check(Limit::WrongCodes)?;
        let found = self.find(code).await;
        // Checked again, because guesses sent in parallel all pass the first check.
        client.check(Limit::WrongCodes)?;
        // A store error counts as a wrong guess too: running rooms still answer during an outage, so they could be found.
        if found.is_err() {
            client.guessed_wrong(Limit::WrongCodes, code)?;
        }
        Ok(found?)
    }

    async fn find(&self, text: &str) -> Result<(), Refusal> {
        let found = || locked(&self.found_codes);
        if found().contains(text) {
            return Ok(());
        }
        self.rooms.exists(text).await?.then_some(()).ok_or_else(no_such_room)?;
        let mut found = found();
        if found.len() >= MAX_FOUND_CODES {
            found.clear();
        }
        found.insert(text.to_owned());
        Ok(())
    }

    async fn is_seated(&self, code: &str, token: Option<&str>) -> Option<bool> {
        let player = self.site.authenticate(token?).await.ok()?.id;
        let (code, _) = self.rooms.resolve(code).await.ok()?;
        self.rooms.inspect(&code, move |room| room.record().seats.contains_key(&player)).await.ok()?
    }

    pub(super) async fn join(
        &self,
        client: &Client,
        code: &str,
        join: &Join,
        outbox: &Arc<Outbox>,
    ) -> Result<RoomSession, Refusal> {
        let token = join.token.as_deref();
        token.inspect(|token| client.recognise(token));
        self.check_code(client, code, token).await.map_err(|failure| failure.refusal)?;
        let joined = self.site.join(code, join, outbox).await;
        token.filter(|_| joined.is_ok()).inspect(|token| client.sign_in(token));
        count_if_wrong(client, token.unwrap_or_default(), joined).map_err(|failure| failure.refusal)
    }

    pub(super) async fn authenticate(&self, client: &Client, token: &str) -> Reply<Player> {
        count_if_wrong(client, token, self.site.authenticate(token).await).inspect(|_| client.sign_in(token))
    }
}

/// Counts a wrong secret against the client. A right one always passes, since secrets are too long to guess.
pub fn count_if_wrong<T>(client: &Client, secret: &str, outcome: Result<T, Refusal>) -> Reply<T> {
    if outcome.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::Unauthorized) {
        client.guessed_wrong(Limit::WrongSecrets, secret)?;
    }
    Ok(outcome?)
}

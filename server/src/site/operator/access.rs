//! Who may open the operator's page. Whoever can reach the store makes a link, and the link buys one session.

use binrace_game::records::{Millis, SECOND_MS, SecretHash};
use serde::{Deserialize, Serialize};

use super::log::{self, Actor};
use crate::rooms::{document, encode, update_document};
use crate::store::{Store, StoreResult};

const KEY: &str = "operator-access";
const URL_KEY: &str = "site-url";
const LINK_LASTS_MS: Millis = 600 * SECOND_MS;
pub const SESSION_LASTS_MS: Millis = 12 * 3600 * SECOND_MS;
const MOST_KEPT: usize = 20;

#[derive(Default, Serialize, Deserialize)]
struct Access {
    links: Vec<Grant>,
    sessions: Vec<Grant>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Grant {
    secret: SecretHash,
    until: Millis,
}

/// A browser that is signed in.
pub struct Session(SecretHash);

impl Session {
    /// Tells sessions apart in the log, and opens nothing.
    pub fn actor(&self) -> Actor {
        Actor::Session(self.0.as_str()[..6].to_owned())
    }
}

fn add(grants: &mut Vec<Grant>, secret: &SecretHash, now: Millis, lasts_ms: Millis) {
    grants.retain(|grant| now < grant.until && grant.secret != *secret);
    grants.push(Grant { secret: secret.clone(), until: now + lasts_ms });
    grants.drain(..grants.len().saturating_sub(MOST_KEPT));
}

fn holds(grants: &[Grant], secret: &SecretHash, now: Millis) -> bool {
    grants.iter().any(|grant| grant.secret == *secret && now < grant.until)
}

/// A server leaves its address in the store, so that `binrace admin` can print a whole link.
pub async fn publish_url(store: &dyn Store, base_url: &str) -> StoreResult<()> {
    store.put_documents(&[(URL_KEY.to_owned(), encode(&base_url))], None).await
}

pub async fn published_url(store: &dyn Store) -> StoreResult<Option<String>> {
    document(store, URL_KEY.to_owned()).await
}

/// Returns the link's secret.
pub async fn new_link(store: &dyn Store, now: Millis) -> StoreResult<String> {
    let (secret, hash) = SecretHash::draw();
    update_document(store, KEY.to_owned(), None, |access: &mut Access| {
        add(&mut access.links, &hash, now, LINK_LASTS_MS)
    })
    .await?;
    log::write(store, now, &Actor::Command, "make_link", None, None).await?;
    Ok(secret)
}

/// Uses up a link. Returns the new session's secret, or `None` for a link that is wrong, used or too old.
pub async fn sign_in(store: &dyn Store, now: Millis, link: &str) -> StoreResult<Option<String>> {
    let (link, (secret, hash)) = (SecretHash::of(link), SecretHash::draw());
    let swap = |access: &mut Access| {
        if holds(&access.links, &link, now) {
            access.links.retain(|grant| grant.secret != link);
            add(&mut access.sessions, &hash, now, SESSION_LASTS_MS);
        }
        holds(&access.sessions, &hash, now)
    };
    if !update_document(store, KEY.to_owned(), None, swap).await? {
        return Ok(None);
    }
    log::write(store, now, &Session(hash).actor(), "sign_in", None, None).await?;
    Ok(Some(secret))
}

pub async fn session(store: &dyn Store, now: Millis, secret: &str) -> StoreResult<Option<Session>> {
    let (access, hash) = (document::<Access>(store, KEY.to_owned()).await?.unwrap_or_default(), SecretHash::of(secret));
    Ok(holds(&access.sessions, &hash, now).then_some(Session(hash)))
}

pub async fn sign_out(store: &dyn Store, now: Millis, session: &Session) -> StoreResult<()> {
    let end = |access: &mut Access| access.sessions.retain(|grant| grant.secret != session.0);
    update_document(store, KEY.to_owned(), None, end).await?;
    log::write(store, now, &session.actor(), "sign_out", None, None).await
}

/// Ends every session, and every link that is not used yet.
pub async fn sign_out_everywhere(store: &dyn Store, now: Millis, actor: &Actor) -> StoreResult<()> {
    update_document(store, KEY.to_owned(), None, |access| *access = Access::default()).await?;
    log::write(store, now, actor, "sign_out_everywhere", None, None).await
}

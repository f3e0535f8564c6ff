//! Where the site is, as its visitors see it: the base of links, a sub-path, and whether a request is the site's own.

use std::net::SocketAddr;

use axum::http::{HeaderMap, header};
use url::{Host, Url};

use super::proxies::{FORWARDED_HOST, FORWARDED_PROTO};

pub struct Address {
    /// Ends in `/`.
    pub public_url: Option<Url>,
    /// This machine's address on its network, under `--lan`.
    pub lan: Option<SocketAddr>,
    pub listening: SocketAddr,
}

impl Address {
    /// What links begin with. It ends in `/`.
    pub fn base_url(&self, headers: &HeaderMap) -> Url {
        let fixed = self.public_url.clone().or(self.lan.map(url_of));
        fixed.or_else(|| requested_url(headers)).unwrap_or_else(|| url_of(self.listening))
    }

    /// The sub-path without its last `/`, if there is one.
    pub fn sub_path(&self) -> Option<&str> {
        self.public_url.as_ref().map(|url| url.path().trim_end_matches('/')).filter(|path| !path.is_empty())
    }

    /// False for a request that another site's page caused. One from outside a browser says nothing, and is believed.
    pub fn is_own_request(&self, headers: &HeaderMap) -> bool {
        if let Some(site) = headers.get("sec-fetch-site") {
            return site == "same-origin" || site == "none";
        }
        // Over plain HTTP a browser sends only this.
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let Some(origin) = origin.to_str().ok().and_then(|origin| Url::parse(origin).ok()) else { return false };
        let mut own = self.public_url.clone().into_iter().chain(requested_url(headers));
        own.any(|own| own.authority() == origin.authority())
    }
}

fn url_of(address: SocketAddr) -> Url {
    Url::parse(&format!("http://{address}/")).expect("a socket address is a valid authority")
}

/// Forwarding headers are still there only if a trusted proxy sent them.
fn requested_url(headers: &HeaderMap) -> Option<Url> {
    let first = |name| Some(headers.get(name)?.to_str().ok()?.split(',').next()?.trim());
    let scheme = first(FORWARDED_PROTO).filter(|scheme| scheme.eq_ignore_ascii_case("https")).unwrap_or("http");
    let url = Url::parse(&format!("{scheme}://{}/", first(FORWARDED_HOST).or_else(|| first("host"))?)).ok()?;
    (url.path() == "/" && url.query().is_none() && url.fragment().is_none() && url.username().is_empty()).then_some(url)
}

/// Whether a link that begins so works on this machine alone.
pub fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        None => true,
    }
}

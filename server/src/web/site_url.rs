//! The site's URL as visitors see it: the base of links, the sub-path, and whether a request is same-origin.

use std::net::SocketAddr;

use axum::http::{HeaderMap, header};
use url::{Host, Url};

use super::proxies::{FORWARDED_HOST, FORWARDED_PROTO};

pub struct SiteUrl {
    /// Ends in `/`.
    pub public_url: Option<Url>,
    /// This machine's address on its network, under `--lan`.
    pub lan: Option<SocketAddr>,
    pub listening: SocketAddr,
    /// The other sites that may frame the game and read the public routes.
    pub embed_origins: Vec<String>,
    /// Where visitors reach the operator.
    pub contact: Option<String>,
}

impl SiteUrl {
    /// What links begin with. It ends in `/`.
    pub fn base_url(&self, headers: &HeaderMap) -> Url {
        let fixed = self.public_url.clone().or(self.lan.map(url_of));
        fixed.or_else(|| requested_url(headers)).unwrap_or_else(|| url_of(self.listening))
    }

    /// Where to find this server when there is no request to go by.
    pub fn own_url(&self) -> Url {
        let mut url = self.base_url(&HeaderMap::new());
        if self.public_url.is_none() && self.lan.is_none() && self.listening.ip().is_unspecified() {
            url.set_host(Some("localhost")).expect("it is a valid host");
        }
        url
    }

    /// The sub-path without its last `/`, if there is one.
    pub fn sub_path(&self) -> Option<&str> {
        self.public_url.as_ref().map(|url| url.path().trim_end_matches('/')).filter(|path| !path.is_empty())
    }

    /// False if another site's page made the request. Programs other than browsers send neither header, and pass.
    pub fn is_same_origin(&self, headers: &HeaderMap) -> bool {
        if let Some(site) = headers.get("sec-fetch-site") {
            return site == "same-origin" || site == "none";
        }
        // Over plain HTTP, browsers send `Origin` but no `Sec-Fetch-Site`.
        let Some(origin) = headers.get(header::ORIGIN) else { return true };
        let Some(origin) = origin.to_str().ok().and_then(|origin| Url::parse(origin).ok()) else { return false };
        let mut own = self.public_url.clone().into_iter().chain(requested_url(headers));
        own.any(|own| own.authority() == origin.authority())
    }
}

fn url_of(address: SocketAddr) -> Url {
    Url::parse(&format!("http://{address}/")).expect("a socket address is a valid authority")
}

/// The listener has already removed any forwarding headers that no trusted proxy sent.
fn requested_url(headers: &HeaderMap) -> Option<Url> {
    let first = |name| Some(headers.get(name)?.to_str().ok()?.split(',').next()?.trim());
    let scheme = first(FORWARDED_PROTO).filter(|scheme| scheme.eq_ignore_ascii_case("https")).unwrap_or("http");
    let url = Url::parse(&format!("{scheme}://{}/", first(FORWARDED_HOST).or_else(|| first("host"))?)).ok()?;
    (url.path() == "/" && url.query().is_none() && url.fragment().is_none() && url.username().is_empty()).then_some(url)
}

/// Whether the URL works on this machine only.
pub fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        None => true,
    }
}

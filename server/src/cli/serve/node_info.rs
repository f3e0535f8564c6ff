//! What this server tells the other nodes of itself: where it is, and the settings that they must share.

use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use binrace_game::Scoring;
use binrace_game::records::{DAY_MS, Retention};
use url::Host;

use crate::cluster::SharedFlags;
use crate::site::Timetable;

/// A host name is kept as it is: the calling node resolves it at each call.
pub fn advertised(text: &str) -> Result<String, &'static str> {
    let (host, port) = text.rsplit_once(':').unwrap_or_default();
    let is_a_host = Host::parse(host).is_ok() && !matches!(host, "0.0.0.0" | "[::]");
    (is_a_host && port.parse::<u16>().is_ok_and(|port| port > 0))
        .then(|| text.to_owned())
        .ok_or("give a host and a port that other nodes can reach, such as 10.0.0.5:8080 or node1:8080")
}

pub fn reachable_at(listening: SocketAddr, on_network: Option<Ipv4Addr>) -> String {
    let own = || IpAddr::from(on_network.unwrap_or(Ipv4Addr::LOCALHOST));
    let address = Some(listening.ip()).filter(|address| !address.is_unspecified()).unwrap_or_else(own);
    SocketAddr::new(address, listening.port()).to_string()
}

pub fn shared_flags(scoring: &Scoring, timetable: &Timetable, retention: Retention) -> SharedFlags {
    let times = Vec::from_iter(timetable.times.iter().map(ToString::to_string).collect::<BTreeSet<_>>());
    let flags = [
        ("--timezone", scoring.timezone.iana_name().unwrap_or("UTC").to_owned()),
        ("--tournament-at", if times.is_empty() { "off".to_owned() } else { times.join(",") }),
        ("--tournament-break-s", timetable.break_s.to_string()),
        ("--min-cell-ms", scoring.min_cell_ms.to_string()),
        ("--keep-rooms-days", (retention.rooms_ms / DAY_MS).to_string()),
        ("--keep-replays-days", (retention.replays_ms / DAY_MS).to_string()),
    ];
    SharedFlags(flags.map(|(flag, value)| (flag.to_owned(), value)).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_that_listens_everywhere_advertises_its_address_on_the_network() {
        let on_network = Some(Ipv4Addr::new(10, 0, 0, 5));
        let worked_out = |listening: &str, on_network| reachable_at(listening.parse().unwrap(), on_network);

        assert_eq!(worked_out("0.0.0.0:8080", on_network), "10.0.0.5:8080");
        assert_eq!(worked_out("[::]:8080", on_network), "10.0.0.5:8080");
        assert_eq!(worked_out("[fd00::7]:81", on_network), "[fd00::7]:81");
        assert_eq!(worked_out("0.0.0.0:8080", None), "127.0.0.1:8080");
    }
}

//! Finding this machine's address on its network.

use std::net::{IpAddr, Ipv4Addr};

/// The address that a phone on the same network is most likely to reach.
pub fn lan_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    likeliest(interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) => Some((interface.name.as_str(), address)),
        IpAddr::V6(_) => None,
    }))
}

fn likeliest<'a>(interfaces: impl Iterator<Item = (&'a str, Ipv4Addr)>) -> Option<Ipv4Addr> {
    const VIRTUAL: [&str; 11] =
        ["docker", "br-", "bridge", "veth", "vEthernet", "virbr", "vmnet", "tun", "utun", "wg", "tailscale"];
    let is_virtual = |name: &str| VIRTUAL.iter().any(|prefix| name.starts_with(prefix));
    let reachable = interfaces.filter(|(_, address)| !address.is_loopback());
    let best =
        reachable.min_by_key(|(name, address)| (is_virtual(name), address.is_link_local(), !address.is_private()));
    best.map(|(_, address)| address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lan_address_is_that_of_a_real_interface() {
        let interfaces = [
            ("lo", [127, 0, 0, 1]),
            ("docker0", [172, 17, 0, 1]),
            ("eth0", [169, 254, 3, 3]),
            ("wlan0", [192, 168, 1, 20]),
        ];
        let among = |count| likeliest(interfaces.into_iter().take(count).map(|(name, address)| (name, address.into())));

        assert_eq!(among(4), Some(Ipv4Addr::new(192, 168, 1, 20)));
        assert_eq!(among(1), None);
    }
}

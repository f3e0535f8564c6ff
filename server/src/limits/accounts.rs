//! The table of accounts by address, which has a bounded size.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Instant;

use dashmap::DashMap;

use super::account::Account;

const MAX_ACCOUNTS: usize = 50_000;
/// Addresses that arrive while the table is full share this many accounts.
const SHARED_ACCOUNTS: u64 = 4096;

pub(super) struct Accounts {
    table: DashMap<Key, Arc<Account>>,
    connections_each: usize,
    hasher: RandomState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Key {
    Own(IpAddr),
    Shared(u64),
}

impl Key {
    /// One subscriber has a whole IPv6 /64.
    fn of(address: IpAddr) -> Self {
        Self::Own(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

impl Accounts {
    pub fn new(connections_each: usize) -> Self {
        Self { table: DashMap::new(), connections_each, hasher: RandomState::new() }
    }

    /// Opens an account for an address that has none.
    pub fn get(&self, address: IpAddr) -> Arc<Account> {
        let mut key = Key::of(address);
        if !self.table.contains_key(&key) && self.table.len() >= MAX_ACCOUNTS {
            key = Key::Shared(self.hasher.hash_one(key) % SHARED_ACCOUNTS);
        }
        let account = self.table.entry(key).or_insert_with(|| Arc::new(Account::new(self.connections_each))).clone();
        account.touch();
        account
    }

    pub fn count(&self) -> usize {
        self.table.len()
    }

    /// Forgets the accounts that nobody is using and that have nothing to remember.
    pub fn prune(&self, now: Instant) {
        self.table.retain(|_, account| !account.prune(now) || Arc::strong_count(account) > 1);
        self.table.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_ipv6_subscriber_is_one_address_and_so_is_an_ipv4_address_in_either_form() {
        let key = |text: &str| Key::of(text.parse().unwrap());

        assert_eq!(key("2001:db8:0:1::1"), key("2001:db8:0:1:ffff:ffff:ffff:ffff"));
        assert_ne!(key("2001:db8:0:1::1"), key("2001:db8:0:2::1"));
        assert_eq!(key("::ffff:192.0.2.1"), key("192.0.2.1"));
        assert_ne!(key("::ffff:192.0.2.1"), key("::ffff:192.0.2.2"));
    }

    #[test]
    fn an_address_is_forgotten_once_it_has_left_and_its_allowances_are_whole_again() {
        let accounts = Accounts::new(10);
        let _present = accounts.get([192, 0, 2, 1].into());
        accounts.get([192, 0, 2, 2].into());

        accounts.prune(Instant::now() + Duration::from_secs(60));
        assert_eq!(accounts.count(), 2);
        accounts.prune(Instant::now() + Duration::from_secs(3600));
        assert_eq!(accounts.count(), 1);
    }

    #[test]
    fn the_table_stops_growing_however_many_addresses_come() {
        let accounts = Accounts::new(10);

        for number in 0..MAX_ACCOUNTS as u32 + 20_000 {
            accounts.get(Ipv4Addr::from_bits(number).into());
        }

        assert!((MAX_ACCOUNTS..=MAX_ACCOUNTS + SHARED_ACCOUNTS as usize).contains(&accounts.count()));
    }
}

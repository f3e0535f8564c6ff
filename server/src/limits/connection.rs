//! A connection's place under the limits on connections: one in all, and one with its address.

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::account::Account;
use super::{Client, Exceeded, Limits};
use crate::lock::locked;

/// Given back when it is dropped.
enum Place {
    Inside {
        _permit: OwnedSemaphorePermit,
    },
    /// Past the limit, and only here to be told so.
    Doorstep {
        _permit: OwnedSemaphorePermit,
    },
}

fn take(places: &Arc<Semaphore>) -> Option<OwnedSemaphorePermit> {
    places.clone().try_acquire_owned().ok()
}

impl Place {
    fn find(places: &Arc<Semaphore>, doorstep: &Arc<Semaphore>) -> Option<Self> {
        let inside = take(places).map(|_permit| Self::Inside { _permit });
        inside.or_else(|| take(doorstep).map(|_permit| Self::Doorstep { _permit }))
    }

    fn is_inside(&self) -> bool {
        matches!(self, Self::Inside { .. })
    }
}

/// The address that a connection counts against.
struct Tenancy {
    address: IpAddr,
    place: Option<Place>,
    _account: Arc<Account>,
}

pub struct Connection {
    limits: Arc<Limits>,
    place: Place,
    tenancy: Mutex<Option<Tenancy>>,
}

impl Limits {
    /// `peer` is `None` for a proxy, whose requests say whom they are for. `None` comes back when there is not even
    /// room to refuse the connection.
    pub fn connect(self: &Arc<Self>, peer: Option<IpAddr>) -> Option<Arc<Connection>> {
        let tenancy = peer.and_then(|peer| self.tenancy(peer));
        if tenancy.as_ref().is_some_and(|tenancy| tenancy.place.is_none()) {
            return None;
        }
        let place = Place::find(&self.places, &self.doorstep)?;
        Some(Arc::new(Connection { limits: self.clone(), place, tenancy: Mutex::new(tenancy) }))
    }

    fn tenancy(&self, address: IpAddr) -> Option<Tenancy> {
        let account = self.account(address)?;
        Some(Tenancy { address, place: Place::find(&account.places, &account.doorstep), _account: account })
    }
}

impl Connection {
    /// Whoever sent a request on this connection, which counts against their address from here on.
    pub fn client(self: &Arc<Self>, address: IpAddr) -> Client {
        let mut tenancy = locked(&self.tenancy);
        if tenancy.as_ref().is_none_or(|tenancy| tenancy.address != address) {
            // First, since the two addresses may share an account.
            *tenancy = None;
            *tenancy = self.limits.tenancy(address);
        }
        Client::new(address, self.limits.account(address), self.clone())
    }

    pub(super) fn admitted(&self) -> Result<(), Exceeded> {
        let tenancy = locked(&self.tenancy);
        if tenancy.as_ref().is_some_and(|tenancy| !tenancy.place.as_ref().is_some_and(Place::is_inside)) {
            return Err(Exceeded::connections_per_address());
        }
        if self.place.is_inside() { Ok(()) } else { Err(Exceeded::server_full("connections")) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Bounds, MOST_TURNED_AWAY};
    use super::*;

    #[test]
    fn only_so_many_connections_are_held_to_be_refused() {
        let limits = Limits::new(Bounds { connections: 100, connections_per_address: 5, by_address: true });
        let hold = |peer| std::iter::from_fn(|| limits.connect(peer)).take(1000).collect::<Vec<_>>();
        let admitted = |held: &[Arc<Connection>]| held.iter().filter(|held| held.admitted().is_ok()).count();

        let from_one = hold(Some([192, 0, 2, 1].into()));
        assert_eq!((admitted(&from_one), from_one.len()), (5, 5 + 32));
        drop(from_one);
        let from_all = hold(None);
        assert_eq!((admitted(&from_all), from_all.len()), (100, 100 + MOST_TURNED_AWAY));
    }
}

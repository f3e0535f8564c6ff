//! A small set of the texts that were used last, such as the room codes that an address has tried.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{LazyLock, Mutex, MutexGuard};

use crate::lock::locked;

const CAPACITY: usize = 128;

pub(super) static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// Hashes of the texts, the latest first.
#[derive(Default)]
pub(super) struct Recent(Mutex<VecDeque<u64>>);

impl Recent {
    fn fingerprints(&self) -> MutexGuard<'_, VecDeque<u64>> {
        locked(&self.0)
    }

    pub fn contains(&self, text: &str) -> bool {
        self.fingerprints().contains(&HASHER.hash_one(text))
    }

    /// False if it was there already.
    pub fn add(&self, text: &str) -> bool {
        let (fingerprint, mut recent) = (HASHER.hash_one(text), self.fingerprints());
        let earlier = recent.iter().position(|&other| other == fingerprint).and_then(|place| recent.remove(place));
        recent.truncate(CAPACITY - 1);
        recent.push_front(fingerprint);
        earlier.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_used_again_outlasts_what_came_after_it() {
        let recent = Recent::default();

        for number in 0..1000 {
            recent.add(&number.to_string());
            assert_eq!(recent.add("lesson"), number == 0);
        }

        assert!(recent.contains("999") && !recent.contains("0"));
        assert_eq!(recent.fingerprints().len(), CAPACITY);
    }
}

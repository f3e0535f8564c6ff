//! Guessed room codes and secrets. Only a new wrong one counts, so a class that shares one dead link makes one guess.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{LazyLock, Mutex, MutexGuard};

use super::{Client, Exceeded, Limit};
use crate::lock::locked;

const REMEMBERED: usize = 128;

static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// Fingerprints of the texts that were last used, the latest first.
#[derive(Default)]
pub(super) struct Recent(Mutex<VecDeque<u64>>);

impl Recent {
    fn fingerprints(&self) -> MutexGuard<'_, VecDeque<u64>> {
        locked(&self.0)
    }

    fn holds(&self, text: &str) -> bool {
        self.fingerprints().contains(&HASHER.hash_one(text))
    }

    /// False if it was there already.
    fn add(&self, text: &str) -> bool {
        let (fingerprint, mut recent) = (HASHER.hash_one(text), self.fingerprints());
        let earlier = recent.iter().position(|&other| other == fingerprint).and_then(|place| recent.remove(place));
        recent.truncate(REMEMBERED - 1);
        recent.push_front(fingerprint);
        earlier.is_none()
    }
}

impl Client {
    /// Whether asking for this room can tell the address nothing new.
    pub fn knows_code(&self, code: &str) -> bool {
        self.account.as_ref().is_none_or(|account| account.right_codes.holds(code))
    }

    pub fn learn_code(&self, code: &str) {
        if let Some(account) = &self.account {
            account.right_codes.add(code);
        }
    }

    /// `text` turned out to be wrong. Fails when the address has no guesses left.
    pub fn guessed_wrong(&self, limit: Limit, text: &str) -> Result<(), Exceeded> {
        let Some(account) = &self.account else { return Ok(()) };
        if !account.wrong_guesses.holds(text) {
            self.check(limit)?;
            if account.wrong_guesses.add(text) {
                self.owe(limit, 1);
            }
        }
        Ok(())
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

        assert!(recent.holds("999") && !recent.holds("0"));
        assert_eq!(recent.fingerprints().len(), REMEMBERED);
    }
}

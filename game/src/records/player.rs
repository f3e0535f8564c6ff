//! A player, and the secrets that prove who they are.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::id::random_text;
use super::{Millis, PlayerId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    pub bot: bool,
    pub created_at: Millis,
    #[serde(default, skip_serializing_if = "Flags::is_empty")]
    pub flags: Flags,
}

bitflags::bitflags! {
    /// The stores keep these as a number, so a bit never changes its meaning.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Flags: u8 {
        /// Their runs wait for review, and take no rank on any board.
        const HELD = 1;
        /// By their own choice, boards show a generated name for them.
        const ANONYMOUS = 2;
        /// The operator has found this name harmless. A rename ends that.
        const NAME_CLEARED = 4;
        /// The operator chose the name, and the player cannot change it.
        const NAME_FIXED = 8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SecretKind {
    /// One for each device.
    Token,
    /// In the recovery link. It buys a token.
    Recovery,
}

impl SecretKind {
    pub const ALL: [Self; 2] = [Self::Token, Self::Recovery];

    /// What the stores call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Token => "token",
            Self::Recovery => "recovery",
        }
    }

    /// How many a player holds at once. One more revokes the oldest.
    pub fn kept(self) -> usize {
        match self {
            Self::Token => 20,
            Self::Recovery => 1,
        }
    }
}

/// SHA-256 in hex. Secrets are long and random, so they need no salt or stretching.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SecretHash(String);

impl SecretHash {
    pub fn from_hex(hex: String) -> Self {
        Self(hex)
    }

    pub fn of(secret: &str) -> Self {
        Self(Sha256::digest(secret).iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// A new secret, and what to store of it.
    pub fn draw() -> (String, Self) {
        let secret = random_text(32);
        let hash = Self::of(&secret);
        (secret, hash)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

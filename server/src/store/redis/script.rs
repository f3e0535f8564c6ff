//! A call to one operation of a Lua script, and the scope of keys that it works in.
//!
//! A scope is a key prefix with a hash tag, so its keys share a Cluster slot. The prefix is the only key that a call
//! declares, and no such key exists. A Cluster therefore turns the call away for as long as the slot is being moved,
//! and no operation meets half of its keys.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use binrace_game::records::{RoomCode, WatchCode};
use redis::{Cmd, ToRedisArgs};

const SLOT_COUNT: u16 = 16384;
pub const ALL_SLOTS: RangeInclusive<u16> = 0..=SLOT_COUNT - 1;

struct LuaScript {
    source: &'static str,
    hash: String,
}

/// The files fill the table `ops`. The reply carries the call's number back.
macro_rules! script {
    ($($file:literal),+) => {
        LazyLock::new(|| {
            let source = concat!(
                include_str!("prelude.lua"),
                $(include_str!($file),)+
                "return {ARGV[1], ops[ARGV[2]](unpack(ARGV, 3)) or false}\n"
            );
            LuaScript { source, hash: redis::Script::new(source).get_hash().to_owned() }
        })
    };
}

static PLAYERS: LazyLock<LuaScript> =
    script!("player_keys.lua", "notices.lua", "indexes.lua", "players.lua", "boards.lua", "moderation.lua");
static JOURNALS: LazyLock<LuaScript> = script!("journals.lua");
static SITE: LazyLock<LuaScript> = script!("site.lua");
static ROSTER: LazyLock<LuaScript> = script!("site.lua", "roster.lua");
static DOCUMENTS: LazyLock<LuaScript> = script!("documents.lua");

/// Documents are spread over this many scopes: enough to share them among shards, and few enough to write in bulk.
pub const BUCKETS: u16 = 32;

pub fn bucket_of(key: &str) -> u16 {
    checksum(key) % BUCKETS
}

/// The checksum that a Cluster uses for slots.
fn checksum(text: &str) -> u16 {
    crc16::State::<crc16::XMODEM>::calculate(text.as_bytes())
}

pub struct Call {
    script: &'static LuaScript,
    tag: String,
    args: Vec<Vec<u8>>,
}

impl Call {
    /// Players, their results and the boards, which one write changes together.
    pub fn players(operation: &str) -> Self {
        Self::new(&PLAYERS, "players".to_owned(), operation)
    }

    pub fn site(operation: &str) -> Self {
        Self::new(&SITE, "site".to_owned(), operation)
    }

    pub fn roster(operation: &str) -> Self {
        Self::new(&ROSTER, "site".to_owned(), operation)
    }

    pub fn room(code: &RoomCode, operation: &str) -> Self {
        Self::new(&JOURNALS, format!("room:{code}"), operation)
    }

    pub fn watch_link(watch_code: &WatchCode, operation: &str) -> Self {
        Self::new(&JOURNALS, format!("watch:{watch_code}"), operation)
    }

    pub fn bucket(bucket: u16, operation: &str) -> Self {
        Self::new(&DOCUMENTS, format!("documents:{bucket}"), operation)
    }

    /// A call to site.lua in each scope that every site has. Between them they reach all shards of a usual Cluster.
    pub fn in_each_fixed_scope(operation: &str) -> impl Iterator<Item = Self> {
        let buckets = (0..BUCKETS).map(|bucket| format!("documents:{bucket}"));
        ["site", "players"].map(str::to_owned).into_iter().chain(buckets).map(|tag| Self::new(&SITE, tag, operation))
    }

    fn new(script: &'static LuaScript, tag: String, operation: &str) -> Self {
        Self { script, tag, args: Vec::new() }.arg(operation)
    }

    /// A list becomes as many arguments, and `None` none at all. Lua takes up to 8,000.
    pub fn arg(mut self, value: impl ToRedisArgs) -> Self {
        value.write_redis_args(&mut self.args);
        self
    }

    pub fn prefix(&self) -> String {
        format!("binrace:{{{}}}:", self.tag)
    }

    pub fn slot(&self) -> u16 {
        // A code from a URL may hold a brace, which ends the tag.
        checksum(self.tag.split('}').next().unwrap_or_default()) % SLOT_COUNT
    }

    pub fn by_hash(&self, number: u64) -> Cmd {
        self.command("EVALSHA", &self.script.hash, number)
    }

    /// Also leaves the script with the server, for `by_hash`.
    pub fn in_full(&self, number: u64) -> Cmd {
        self.command("EVAL", self.script.source, number)
    }

    fn command(&self, name: &str, script: &str, number: u64) -> Cmd {
        let mut command = redis::cmd(name);
        command.arg(script).arg(1).arg(self.prefix()).arg(number).arg(&self.args);
        command
    }
}

/// The keys of one kind, as the text before and after a name. A `*` stands for a bucket's number.
#[derive(Clone, Copy)]
pub struct KeyKind(&'static str, &'static str);

pub const ROOM_KEYS: KeyKind = KeyKind("binrace:{room:", "}:journal");
pub const DOCUMENT_KEYS: KeyKind = KeyKind("binrace:{documents:*}:document:", "");
pub const TIMELINE_KEYS: KeyKind = KeyKind("binrace:{site}:timeline:", "");
pub const PLAYER_KEYS: KeyKind = KeyKind("binrace:{players}:player:", "");

impl KeyKind {
    pub fn pattern(self) -> String {
        format!("{}*{}", self.0, self.1)
    }

    pub fn names_in(self, keys: &[String]) -> Vec<String> {
        let before = self.0.rsplit('*').next().unwrap_or_default();
        keys.iter().filter_map(|key| Some(key.split_once(before)?.1.strip_suffix(self.1)?.to_owned())).collect()
    }
}

//! Records and small sites for the store's tests.

use binrace_game::records::*;
use binrace_puzzle::{Difficulty, Variant};
use jiff::civil::{Date, date};

use crate::store::scratch::Scratch;
use crate::store::{Archive, JournalWrite, NameQuery, PageRequest, Standing, Store};

pub const DAY: Date = date(2026, 3, 14);

/// In the year 2100.
pub const FAR_OFF: Millis = 4_102_444_800_000;

/// Text that would break a store which took it for anything but text.
pub const AWKWARD: &str = "'\"\\ {x} *?[ %s \0 \r\n 雪😀";

pub fn solved() -> Board {
    Board::solved(None)
}

pub fn fastest() -> Board {
    Board::fastest(None, 10, 10)
}

pub fn player(id: &str) -> Player {
    Player { id: id.into(), name: id.to_uppercase(), bot: false, created_at: 1_700_000_000_123, flags: Flags::empty() }
}

/// Each player's token is their id.
pub async fn add_players<const N: usize>(store: &dyn Store, ids: [&str; N]) -> [PlayerId; N] {
    for id in ids {
        store.create_player(&player(id), &SecretHash::of(id)).await.unwrap();
    }
    ids.map(PlayerId::from)
}

/// Players in bulk, with the rows that `rows` gives for each index.
pub async fn add_crowd(store: &dyn Archive, count: usize, rows: impl Fn(usize) -> Vec<ProfileRow>) -> Vec<PlayerId> {
    let ids: Vec<PlayerId> = (0..count).map(|_| PlayerId::random()).collect();
    for (step, ids) in ids.chunks(5000).enumerate() {
        let profiles = (step * 5000..).zip(ids).map(|(index, id)| Profile {
            player: player(id.as_str()),
            banned: false,
            secrets: Vec::new(),
            rooms: Vec::new(),
            results: Vec::new(),
            struck: Vec::new(),
            rows: rows(index),
        });
        store.import(profiles.map(Entry::Player).collect()).await.unwrap();
    }
    ids
}

/// A player with this many results, and as many rows and struck keys.
pub fn veteran(count: i64) -> Entry {
    let player = player("ana");
    let row = |number| ProfileRow { board: Board::from_key(format!("board{number:05}")), value: number, reached_at: 1 };
    Entry::Player(Profile {
        results: (0..count).rev().map(|number| solve(&player.id, &format!("round{number}"), number, 500)).collect(),
        struck: (0..count).map(|number| format!("struck{number:05}")).collect(),
        rows: (0..count).map(row).collect(),
        player,
        banned: false,
        secrets: vec![(SecretKind::Token, SecretHash::of("ana"))],
        rooms: vec!["room".into()],
    })
}

/// A solve that counts for `solved()` and `fastest()`.
pub fn solve(player: &PlayerId, round: &str, finished_at: Millis, time_ms: Millis) -> GameResult {
    GameResult {
        player: player.clone(),
        round_id: round.into(),
        finished_at,
        mode: Mode::Race,
        width: 10,
        height: 10,
        difficulty: Difficulty::Hard,
        variant: Variant::Classic,
        technique: None,
        head_start: false,
        together: false,
        unranked: false,
        time_ms,
        hints: 0,
        mistakes: 0,
        stopped_ms: 0,
        daily: None,
        scores: vec![
            Score { board: solved(), value: 1, keep: Keep::Sum },
            Score { board: fastest(), value: time_ms, keep: Keep::Lowest },
        ],
    }
}

pub fn daily(player: &PlayerId, round: &str, finished_at: Millis, date: Date) -> GameResult {
    GameResult {
        mode: Mode::Daily,
        daily: Some(DailyMark { puzzle: Daily::classic(date), keeps_streak: true, on_the_day: false }),
        scores: vec![Score { board: Board::daily(Daily::classic(date)), value: 70_000, keep: Keep::Lowest }],
        ..solve(player, round, finished_at, 70_000)
    }
}

pub fn standing(player: &PlayerId, value: i64, reached_at: Millis) -> Standing {
    Standing { player: player.clone(), value, reached_at }
}

pub fn batch(text: &str) -> JournalWrite {
    JournalWrite::Batch(text.to_owned())
}

/// The whole board, as "ana 3, ben 1".
pub async fn listed(store: &dyn Store, board: &Board) -> String {
    let page = store.page(board, &PageRequest { limit: 100, ..PageRequest::default() }).await.unwrap();
    assert_eq!(page.total, page.rows.len() as u64);
    page.rows.iter().map(|row| format!("{} {}", row.player, row.value)).collect::<Vec<_>>().join(", ")
}

/// Each entry once, in a fixed order.
pub async fn contents(store: &dyn Archive) -> Vec<Entry> {
    let (sender, mut receiver) = tokio::sync::mpsc::channel(1 << 20);
    store.export(sender).await.unwrap();
    let mut entries: Vec<Entry> = std::iter::from_fn(|| receiver.try_recv().ok()).collect();
    entries.sort_by_cached_key(|entry| format!("{entry:?}"));
    entries.dedup();
    entries
}

pub async fn named(store: &dyn Store, start: &str, limit: usize) -> Vec<PlayerId> {
    store.find_players(&NameQuery::start_of_word(start).unwrap(), limit).await.unwrap()
}

/// Looks beneath the store, at its tables or keys.
pub async fn assert_nothing_is_left(scratch: &Scratch) {
    assert_eq!(contents(&*scratch.operated).await, []);
    assert_eq!(scratch.footprint().await, [""; 0]);
}

/// Something of every kind. The fixtures hold exactly this, so it must not change.
pub async fn populate(scratch: &Scratch) {
    let store = &*scratch.store;
    let [ana, ben, cy] = add_players(store, ["ana", "ben", "cy"]).await;
    store.rename_player(&ana, AWKWARD).await.unwrap();
    store.add_secret(&ana, SecretKind::Token, &SecretHash::of("laptop")).await.unwrap();
    store.add_secret(&ana, SecretKind::Recovery, &SecretHash::of("link")).await.unwrap();
    let results = [
        solve(&ana, "r1", 10, 50_000),
        solve(&ben, "r1", 11, 60_000),
        solve(&cy, "r1", 12, 1000),
        solve(&ben, "r2", 20, 900),
        solve(&ana, "r3", 30, 55_000),
        daily(&ana, "r4", 40, DAY),
    ];
    store.record_results(&results).await.unwrap();
    store.replace_rows(&Board::tournament(&"cup".into()), &[standing(&ben, 99_000, 50)]).await.unwrap();
    scratch.operated.strike(&ben, "r2").await.unwrap();
    scratch.operated.set_banned(&cy, true).await.unwrap();
    for (code, watch_code) in [("room1", "watch1"), ("room2", "watch2")] {
        let (code, claim) = (code.into(), "claim".into());
        store.create_room(&code, &watch_code.into(), AWKWARD).await.unwrap();
        store.claim_journal(&code, None, &claim).await.unwrap();
        store.write_journal(&code, &claim, 0, &batch("one")).await.unwrap();
        store.write_journal(&code, &claim, 1, &batch(AWKWARD)).await.unwrap();
        store.remember_room(&ana, &code).await.unwrap();
        store.schedule(&code, Some(FAR_OFF)).await.unwrap();
    }
    store.list_room(&"room1".into(), "listing", FAR_OFF).await.unwrap();
    store.put_document_once("daily", AWKWARD, None).await.unwrap();
    store.put_document_once("replay:{r1}", "moves", Some(FAR_OFF)).await.unwrap();
    store.mark_timeline("series:cup", FAR_OFF).await.unwrap();
}

/// Asks as a server would, so that what an export and an import both miss still shows.
pub async fn assert_populated(store: &dyn Store) {
    let ana = store.player_by_secret(SecretKind::Recovery, &SecretHash::of("link")).await.unwrap().unwrap();
    assert_eq!(ana, Player { name: AWKWARD.to_owned(), ..player("ana") });
    assert!(store.player_by_secret(SecretKind::Token, &SecretHash::of("laptop")).await.unwrap().is_some());
    assert_eq!(store.player_by_secret(SecretKind::Token, &SecretHash::of("cy")).await.unwrap(), None);
    store.record_results(&[solve(&"ben".into(), "r2", 20, 900), solve(&ana.id, "r1", 10, 50_000)]).await.unwrap();
    assert_eq!(listed(store, &solved()).await, "ana 2, ben 1");
    assert_eq!(listed(store, &fastest()).await, "ana 50000, ben 60000");
    assert_eq!(listed(store, &Board::tournament(&"cup".into())).await, "ben 99000");
    for (name, id) in [(AWKWARD, "ana"), ("ben", "ben")] {
        assert_eq!(store.find_players(&NameQuery::whole(name), 9).await.unwrap(), [id.into()]);
    }
    if store.format() > 1 {
        assert_eq!(store.latest_tournaments(&"ben".into(), 9).await.unwrap(), [Board::tournament(&"cup".into())]);
    }
    let (size, results) = store.results_beyond(&ana.id, 0, 100).await.unwrap();
    assert_eq!(size.results, results.len() as u64);
    assert!(results.into_iter().filter(|result| result.daily.is_some()).eq([daily(&ana.id, "r4", 40, DAY)]));
    assert_eq!(store.remembered_rooms(&ana.id).await.unwrap(), ["room2".into(), "room1".into()]);
    let code = store.room_behind(&"watch2".into()).await.unwrap().unwrap();
    let journal = store.read_journal(&code).await.unwrap().unwrap();
    assert_eq!((&*journal.snapshot, journal.position), (AWKWARD, 2));
    assert_eq!(journal.batches, ["one", AWKWARD]);
    assert_eq!(store.due(FAR_OFF, 9).await.unwrap(), ["room1".into(), code]);
    assert_eq!(store.listings(0, 9).await.unwrap(), ["listing"]);
    let documents = store.documents(&["daily".to_owned(), "replay:{r1}".to_owned()]).await.unwrap();
    assert_eq!(documents, [Some(AWKWARD.to_owned()), Some("moves".to_owned())]);
    assert_eq!(store.timeline("series:cup", Millis::MAX, 9).await.unwrap(), [FAR_OFF]);
}

/// The formats that have been released. Each has its fixtures, which never change.
pub const RELEASED_FORMATS: [u32; 1] = [1];

/// What `populate` makes, as a release of that format stored it.
pub fn fixture(format: u32, extension: &str) -> std::path::PathBuf {
    format!("{}/src/store/fixtures/format-{format}.{extension}", env!("CARGO_MANIFEST_DIR")).into()
}

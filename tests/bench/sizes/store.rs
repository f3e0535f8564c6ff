//! What a finished daily adds to a store, once its room has been put away.

use std::time::Duration;

use binrace_test_support::*;
use rand::RngExt;

use super::{RELEASES, launch, players};

/// Enough for Redis to keep a player's results, and a day's board, in their large forms.
const DAYS: i32 = 200;

/// It taps as on a phone, where a 1 takes two taps, and slowly enough that each move is a batch of its own.
async fn play_daily(player: Player) {
    let mut racer = player.daily(json!({})).await;
    for cell in Grid::solving_order(&racer.state["puzzle"]) {
        let digit = racer.solution.get(cell).unwrap();
        for value in 0..=digit {
            let [pause_ms, delay_ms] = [250..750, 20..90].map(|range| rand::rng().random_range(range));
            tokio::time::sleep(Duration::from_millis(pause_ms as u64)).await;
            let played = racer.play_offline(cell, value);
            racer.ask(merged(played, json!({"at": now_ms() - delay_ms}))).await;
        }
    }
    racer.saved().await;
    racer.disconnect().await;
}

/// In all, and of that what is kept for good.
async fn stored_bytes(server: &mut Server, store: Store) -> [f64; 2] {
    if store == Store::Redis {
        let redis = server.redis();
        return [redis.bytes_under("*").await, redis.bytes_under("binrace:{players}:*").await]
            .map(|bytes| bytes as f64);
    }
    let copy = tempfile::NamedTempFile::new().unwrap();
    let db = rusqlite::Connection::open(server.home().join("data/binrace.sqlite")).unwrap();
    db.execute("VACUUM INTO ?", [copy.path().to_str()]).unwrap();
    let pages = "SELECT sum(pgsize), sum(pgsize * (tbl_name IN ('results', 'standings', 'ranks', 'blocks')))
                 FROM dbstat JOIN sqlite_schema USING (name)";
    let copy = rusqlite::Connection::open(copy.path()).unwrap();
    copy.query_row(pages, (), |row| Ok([row.get(0)?, row.get(1)?])).unwrap()
}

async fn measure(backup: &Backup, store: Store, (name, program): (&str, Program)) -> String {
    let count = players(200);
    let mut server = launch(store, program).restoring(backup).start().await;
    let people = Vec::from_iter((0..count).map(|number| server.veteran(number)));
    for player in &people {
        player.read("/api/me").await;
    }
    let before = stored_bytes(&mut server, store).await;
    join_all(people.into_iter().map(play_daily)).await;
    tokio::time::sleep(Duration::from_secs(60)).await;
    server.metric_reaches("rooms", 0.0).await;
    let after = stored_bytes(&mut server, store).await;

    // One more result does not show what the tables that hold them take, so that is read from the history.
    let for_good = before[1] / count as f64 / f64::from(DAYS);
    let for_a_time = (after[0] - after[1] - (before[0] - before[1])) / count as f64;
    let year_gb = 10_000.0 * (365.0 * for_good + 90.0 * for_a_time) / 1e9;
    let store = if store == Store::Redis { "Redis" } else { "SQLite" };
    format!("| {name} | {store} | {for_a_time:.0} | {for_good:.0} | {:.0} | {year_gb:.1} |", for_a_time + for_good)
}

#[tokio::test]
#[ignore = "a benchmark"]
async fn finished_daily() {
    let backup = Backup::of((0..players(200)).map(|number| veteran(number, DAYS)));
    println!("| release | store | bytes for 90 days | for good | in all | a year of 10,000 a day, GB |");
    for release in RELEASES.into_iter().rev() {
        let rows = join_all([Store::Redis, Store::Embedded].map(|store| measure(&backup, store, release))).await;
        println!("{}", rows.join("\n"));
    }
}

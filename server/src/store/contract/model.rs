//! Seeded random histories, with every board held against a list that is sorted afresh from the results.

use binrace_game::records::{Board, GameResult, PlayerId};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::samples::*;
use crate::store::scratch::Scratch;
use crate::store::{BoardRow, Page, PageRequest};

fn sorted_list(board: &Board, results: &[GameResult], players: &[PlayerId]) -> Vec<BoardRow> {
    let mut rows = Vec::new();
    for player in players {
        let own = results.iter().filter(|result| result.player == *player);
        let best = if *board == solved() {
            own.clone().map(|result| result.finished_at).max().map(|at| (-(own.count() as i64), at))
        } else {
            own.map(|result| (result.time_ms, result.finished_at)).min()
        };
        rows.extend(best.map(|(sort, at)| (sort, at, player.clone())));
    }
    rows.sort();
    let row = |(rank, (sort, reached_at, player)): (u64, (i64, i64, PlayerId))| BoardRow {
        rank,
        name: player.as_str().to_uppercase(),
        player,
        flags: Default::default(),
        value: sort.abs(),
        reached_at,
    };
    (1..).zip(rows).map(row).collect()
}

pub async fn boards_agree_with_a_sorted_list(scratch: Scratch) {
    let (store, rng) = (&*scratch.store, &mut StdRng::seed_from_u64(7));
    let everyone = add_players(store, ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n"]).await;
    let (mut counted, mut written, mut banned) = (Vec::<GameResult>::new(), Vec::new(), Vec::new());

    for step in 0..400 {
        let player = everyone.choose(rng).unwrap();
        match (rng.random_range(0..10), written.choose(rng).cloned()) {
            (0, _) => {
                banned.retain(|other| other != player);
                banned.extend(rng.random_bool(0.3).then(|| player.clone()));
                scratch.operated.set_banned(player, banned.contains(player)).await.unwrap();
            }
            (1 | 2, Some(earlier)) => store.record_results(&[earlier]).await.unwrap(),
            (3 | 4, Some(earlier)) => {
                scratch.operated.strike(&earlier.player, &earlier.key()).await.unwrap();
                counted.retain(|result| *result != earlier);
            }
            _ => {
                let result = solve(player, &format!("r{step}"), step / 8, rng.random_range(1..8));
                store.record_results(std::slice::from_ref(&result)).await.unwrap();
                if !banned.contains(player) {
                    counted.push(result.clone());
                    written.push(result);
                }
            }
        }

        let among = rng.random_bool(0.3).then(|| everyone.sample(rng, 6).cloned().collect::<Vec<_>>());
        let mut shown = among.clone().unwrap_or(everyone.to_vec());
        shown.retain(|player| !banned.contains(player));
        let (offset, limit) = (rng.random_range(0..8), rng.random_range(1..15));
        let request = PageRequest { offset: offset as u64, limit, reader: Some(player.clone()), among };
        for board in [solved(), fastest()] {
            let list = sorted_list(&board, &counted, &shown);
            let expected = Page {
                total: list.len() as u64,
                reader: list.iter().find(|row| row.player == *player).cloned(),
                rows: list.into_iter().skip(offset).take(limit).collect(),
            };
            assert_eq!(store.page(&board, &request).await.unwrap(), expected, "step {step} on {board:?}");
        }
    }
}

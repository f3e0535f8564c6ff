//! The contract for results and boards.

use binrace_game::records::{Board, PlayerId};
use futures_util::future::try_join_all;

use super::samples::*;
use crate::store::scratch::Scratch;
use crate::store::{BoardRow, Page, PageRequest};

fn row(rank: u64, player: &PlayerId, value: i64, reached_at: i64) -> BoardRow {
    BoardRow {
        rank,
        player: player.clone(),
        name: player.as_str().to_uppercase(),
        flags: Default::default(),
        value,
        reached_at,
    }
}

pub async fn a_result_counts_once(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana] = add_players(store, ["ana"]).await;
    let results = [solve(&ana, "r1", 1, 500), solve(&ana, "r2", 2, 700), solve(&ana, "r1", 3, 100)];

    try_join_all((0..5).map(|_| store.record_results(&results))).await.unwrap();
    store.record_results(&[daily(&ana, "r3", 4, DAY), daily(&ana, "r4", 5, DAY)]).await.unwrap();

    assert_eq!(listed(store, &solved()).await, "ana 2");
    assert_eq!(listed(store, &fastest()).await, "ana 500");
    assert_eq!(
        store.results_under(&[(ana.clone(), format!("daily:{DAY}"))]).await.unwrap(),
        [daily(&ana, "r3", 4, DAY)]
    );
}

pub async fn equal_values_rank_by_time_and_then_by_id(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana, ben, cy, dee] = add_players(store, ["ana", "ben", "cy", "dee"]).await;
    let first = [(&ana, FAR_OFF + 1), (&cy, FAR_OFF), (&ben, FAR_OFF), (&dee, 999)];
    store.record_results(&first.map(|(player, at)| solve(player, "r1", at, 500))).await.unwrap();
    assert_eq!(listed(store, &solved()).await, "dee 1, ben 1, cy 1, ana 1");

    let second = [solve(&dee, "r2", FAR_OFF + 9, 500), solve(&ana, "r2", FAR_OFF + 8, 499)];
    store.record_results(&second).await.unwrap();

    assert_eq!(listed(store, &solved()).await, "ana 2, dee 2, ben 1, cy 1");
    assert_eq!(listed(store, &fastest()).await, "ana 499, dee 500, ben 500, cy 500");
}

pub async fn a_page_among_some_ranks_only_them(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana, ben, cy, dee] = add_players(store, ["ana", "ben", "cy", "dee"]).await;
    store.replace_rows(&solved(), &[standing(&ana, 9, 1), standing(&ben, 5, 1), standing(&cy, 7, 1)]).await.unwrap();
    let among = Some(vec![ben.clone(), dee, cy.clone(), ben.clone(), "nobody".into()]);
    let request = PageRequest { offset: 1, limit: 5, reader: Some(cy.clone()), among };

    let page = store.page(&solved(), &request).await.unwrap();

    assert_eq!(page, Page { total: 2, rows: vec![row(2, &ben, 5, 1)], reader: Some(row(1, &cy, 7, 1)) });
    assert_eq!(store.page(&solved(), &PageRequest { reader: Some(ana), ..request }).await.unwrap().reader, None);
}

pub async fn ten_thousand_rows_are_replaced_and_removed(scratch: Scratch) {
    let (store, board) = (&*scratch.store, Board::tournament(&"cup".into()));
    let crowd = add_crowd(&*scratch.operated, 10_000, |_| Vec::new()).await;
    let standings: Vec<_> = (0..).zip(&crowd).map(|(index, player)| standing(player, index / 3, index)).collect();
    store.replace_rows(&board, &standings).await.unwrap();
    store.replace_rows(&board, &[standing(&crowd[0], 1 << 40, 0)]).await.unwrap();
    store.remove_rows(&board, &crowd[1000..4000]).await.unwrap();

    for among in [None, Some(crowd.clone())] {
        let request = PageRequest { offset: 6998, limit: 50, reader: Some(crowd[4000].clone()), among };
        let rows = vec![row(6999, &crowd[9999], 3333, 9999), row(7000, &crowd[0], 1 << 40, 0)];
        let reader = Some(row(1000, &crowd[4000], 1333, 4000));
        assert_eq!(store.page(&board, &request).await.unwrap(), Page { total: 7000, rows, reader });
        for (offset, limit) in [(u64::MAX, usize::MAX), (7000, 1), (0, 0)] {
            assert_eq!(store.page(&board, &PageRequest { offset, limit, ..request.clone() }).await.unwrap().rows, []);
        }
    }
}

pub async fn a_player_has_values_and_a_history(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana, ben] = add_players(store, ["ana", "ben"]).await;
    let (race, today) = (solve(&ana, "r1", 30, 500), daily(&ana, "r2", 10, DAY));
    let archived = daily(&ana, "r3", 20, DAY.yesterday().unwrap());
    store.record_results(&[race.clone(), today.clone(), archived.clone(), solve(&ben, "r1", 40, 9)]).await.unwrap();

    let values = store.rows_on(&ana, &[solved(), Board::rating(), fastest()]).await.unwrap();
    let values = Vec::from_iter(values.into_iter().map(|row| (row.board, row.value, row.reached_at)));
    assert_eq!(values, [(fastest(), 500, 30), (solved(), 1, 30)]);
    assert_eq!(store.recent_results(&ana, 2).await.unwrap(), [race.clone(), archived.clone()]);
    assert_eq!(store.recent_results(&ana, 0).await.unwrap(), []);
    let beyond = async |known, limit| store.results_beyond(&ana, known, limit).await.unwrap();
    let size = crate::store::HistorySize { results: 3, struck: 0 };
    assert_eq!(beyond(0, 3).await, (size, vec![race.clone(), archived, today]));
    assert_eq!(beyond(2, 3).await, (size, vec![race]));
    for (known, limit) in [(0, 2), (3, 3), (9, 3)] {
        assert_eq!(beyond(known, limit).await, (size, Vec::new()));
    }
}

pub async fn results_are_found_by_player_and_key(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana, ben] = add_players(store, ["ana", "ben"]).await;
    let results = [solve(&ben, "r900", 1, 600), solve(&ana, "r7", 2, 500), solve(&ana, "unasked", 3, 400)];
    store.record_results(&results).await.unwrap();

    let keys = (0..1000).rev().flat_map(|round| [&ana, &ben].map(|player| (player.clone(), format!("r{round}"))));

    assert_eq!(store.results_under(&keys.collect::<Vec<_>>()).await.unwrap(), results[..2]);
    assert_eq!(store.results_under(&[]).await.unwrap(), []);
}

//! The contract for striking, holding, banning and finding players.

use binrace_game::records::{Board, Daily, Flags, SecretHash, SecretKind};

use super::samples::*;
use crate::store::scratch::Scratch;
use crate::store::{NEW_NAMES, NameQuery, PageRequest};

pub async fn a_struck_result_gives_way_to_the_next_best_and_stays_out(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana, ben] = add_players(store, ["ana", "ben"]).await;
    let honest = solve(&ana, "r1", 1, 600);
    let results = [honest.clone(), solve(&ben, "r2", 2, 500), solve(&ana, "r2", 3, 5), daily(&ana, "r3", 4, DAY)];
    store.record_results(&results).await.unwrap();
    assert_eq!(listed(store, &fastest()).await, "ana 5, ben 500");

    for _sent_twice in 0..2 {
        scratch.operated.strike(&ana, "r2").await.unwrap();
        scratch.operated.strike(&ana, &results[3].key()).await.unwrap();
        store.record_results(&results).await.unwrap();

        assert_eq!(listed(store, &fastest()).await, "ben 500, ana 600");
        assert_eq!(listed(store, &solved()).await, "ana 1, ben 1");
        assert_eq!(listed(store, &Board::daily(Daily::classic(DAY))).await, "");
        assert_eq!(store.recent_results(&ana, 9).await.unwrap(), std::slice::from_ref(&honest));
        let (size, results) = store.results_beyond(&ana, 0, 9).await.unwrap();
        assert_eq!((size.results, size.struck > 0, &results[..]), (1, true, std::slice::from_ref(&honest)));
    }
}

pub async fn a_row_struck_from_a_tournament_stays_out(scratch: Scratch) {
    let (store, cup) = (&*scratch.store, Board::tournament(&"cup".into()));
    let [ana, ben] = add_players(store, ["ana", "ben"]).await;
    store.replace_rows(&cup, &[standing(&ana, 5, 1), standing(&ben, 500, 1)]).await.unwrap();

    scratch.operated.strike(&ana, cup.key()).await.unwrap();
    store.replace_rows(&cup, &[standing(&ana, 9, 2), standing(&ben, 900, 2)]).await.unwrap();

    assert_eq!(listed(store, &cup).await, "ben 900");
}

pub async fn a_banned_player_is_gone_until_the_ban_is_lifted(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana, ben] = add_players(store, ["ana", "ben"]).await;
    let works = async |kind, secret| store.player_by_secret(kind, &SecretHash::of(secret)).await.unwrap().is_some();
    store.add_secret(&ana, SecretKind::Recovery, &SecretHash::of("link")).await.unwrap();
    store.record_results(&[solve(&ana, "r1", 1, 400), solve(&ben, "r1", 2, 500)]).await.unwrap();

    scratch.operated.set_banned(&ana, true).await.unwrap();
    store.record_results(&[solve(&ana, "r2", 3, 5)]).await.unwrap();
    store.replace_rows(&solved(), &[standing(&ana, 99, 3)]).await.unwrap();
    store.add_secret(&ana, SecretKind::Token, &SecretHash::of("new")).await.unwrap();

    assert!(!works(SecretKind::Token, "ana").await && !works(SecretKind::Recovery, "link").await);
    assert_eq!(store.players(&[ana.clone(), ben]).await.unwrap(), [player("ben")]);
    assert_eq!([listed(store, &fastest()).await, listed(store, &solved()).await], ["ben 500", "ben 1"]);

    scratch.operated.set_banned(&ana, false).await.unwrap();

    assert!(works(SecretKind::Token, "ana").await && !works(SecretKind::Token, "new").await);
    assert_eq!(listed(store, &fastest()).await, "ana 400, ben 500");
    assert_eq!(listed(store, &solved()).await, "ana 1, ben 1");
}

pub async fn a_held_player_ranks_only_by_released_rows(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana, ben] = add_players(store, ["ana", "ben"]).await;
    let results = [solve(&ana, "r1", 1, 600), solve(&ben, "r1", 2, 500), solve(&ana, "r2", 3, 5)];
    store.record_results(&results[..2]).await.unwrap();
    assert_eq!(store.held_row(&fastest(), &ana).await.unwrap(), None);

    store.set_flags(&ana, Flags::HELD, true).await.unwrap();
    store.record_results(&results[2..]).await.unwrap();
    assert_eq!([listed(store, &fastest()).await, listed(store, &solved()).await], ["ben 500", "ben 1"]);
    assert_eq!(store.held_row(&fastest(), &ana).await.unwrap(), Some(standing(&ana, 5, 3)));
    let found = store.results_at(&[(ana.clone(), 3), (ana.clone(), 2), (ben.clone(), 2)]).await.unwrap();
    assert_eq!(found, [Some(results[2].clone()), None, Some(results[1].clone())]);

    let own_row = async |among| {
        let request = PageRequest { reader: Some(ana.clone()), among, ..PageRequest::default() };
        store.page(&fastest(), &request).await.unwrap().reader.map(|row| (row.rank, row.value))
    };
    let both = Some(vec![ana.clone(), ben]);
    assert_eq!([own_row(None).await, own_row(both.clone()).await], [None; 2]);
    store.replace_rows(&fastest().released(), &[standing(&ana, 600, 1)]).await.unwrap();
    assert_eq!([own_row(None).await, own_row(both).await], [Some((2, 600)); 2]);

    store.set_banned(&ana, true).await.unwrap();
    assert_eq!(listed(store, &fastest()).await, "ben 500");
    store.set_banned(&ana, false).await.unwrap();
    assert_eq!(listed(store, &fastest()).await, "ben 500, ana 600");

    store.set_flags(&ana, Flags::HELD, false).await.unwrap();
    assert_eq!([listed(store, &fastest()).await, listed(store, &solved()).await], ["ana 5, ben 500", "ana 2, ben 1"]);
    store.set_flags(&ana, Flags::HELD, true).await.unwrap();
    store.erase_player(&ana).await.unwrap();
    assert_eq!(listed(store, &fastest()).await, "ben 500");
    store.erase_player(&"ben".into()).await.unwrap();
    assert_nothing_is_left(&scratch).await;
}

pub async fn flags_change_apart_and_go_with_a_backup(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana] = add_players(store, ["ana"]).await;
    store.record_results(&[solve(&ana, "r1", 1, 600), solve(&ana, "r2", 3, 5)]).await.unwrap();
    store.replace_rows(&fastest().released(), &[standing(&ana, 600, 1)]).await.unwrap();
    store.set_flags(&ana, Flags::all(), true).await.unwrap();
    store.set_flags(&ana, Flags::ANONYMOUS, false).await.unwrap();
    store.rename_player(&ana, "Anna").await.unwrap();

    let entries = contents(&*scratch.operated).await;
    store.erase_player(&ana).await.unwrap();
    scratch.operated.import(entries).await.unwrap();

    assert_eq!(store.players(&[ana]).await.unwrap()[0].flags, Flags::HELD | Flags::NAME_FIXED);
    assert_eq!([listed(store, &fastest()).await, listed(store, &solved()).await], ["ana 600", ""]);
}

pub async fn players_are_found_by_name_and_by_when_they_took_it(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana, ben, anton] = add_players(store, ["ana", "ben", "anton"]).await;
    store.rename_player(&ben, "Bo").await.unwrap();
    store.set_banned(&anton, true).await.unwrap();
    assert_eq!(store.newly_named(9).await.unwrap(), [ben.clone(), anton.clone(), ana.clone()]);

    let found = named(store, "an", 9).await;
    assert_eq!((&found[..], named(store, "an", 1).await.len()), (&[ana, anton][..], 1));
    assert_eq!(store.players_and_bans(&found).await.unwrap(), [(player("ana"), false), (player("anton"), true)]);

    let crowd: Vec<_> = (0..NEW_NAMES).map(|number| number.to_string()).collect();
    futures_util::future::join_all(crowd.iter().map(|id| add_players(store, [id]))).await;
    let kept = store.newly_named(usize::from(u16::MAX)).await.unwrap();
    assert!(kept.len() == NEW_NAMES && !kept.contains(&ben));
}

pub async fn the_index_of_names_follows_renames_erasures_and_a_restore(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana, ben, cy] = add_players(store, ["ana", "ben", "cy"]).await;
    for (player, name) in [(&ana, "Joé"), (&ben, "Mary Jo"), (&cy, "Jo")] {
        store.rename_player(player, name).await.unwrap();
    }
    assert_eq!(named(store, "jo", 9).await, [cy.clone(), ben.clone(), ana.clone()]);
    assert_eq!(store.find_players(&NameQuery::whole("JO"), usize::MAX).await.unwrap(), std::slice::from_ref(&cy));
    assert_eq!(named(store, "ana", 9).await, []);

    let entries = contents(&*scratch.operated).await;
    for player in [&ana, &ben, &cy] {
        store.erase_player(player).await.unwrap();
    }
    assert_nothing_is_left(&scratch).await;
    scratch.operated.import(entries).await.unwrap();

    assert_eq!(named(store, "jo", 9).await, [cy, ben, ana]);
}

pub async fn a_players_tournaments_come_the_latest_first(scratch: Scratch) {
    let store = &*scratch.store;
    let [ana] = add_players(store, ["ana"]).await;
    let [cup, open, final_] = ["cup", "open", "final"].map(|id| Board::tournament(&id.into()));
    for (board, at) in [(&open, 1), (&cup, 2), (&final_, 3), (&Board::rating(), 4)] {
        store.replace_rows(board, &[standing(&ana, 5, at)]).await.unwrap();
    }
    assert_eq!(store.latest_tournaments(&ana, 2).await.unwrap(), [final_.clone(), cup.clone()]);

    store.strike(&ana, cup.key()).await.unwrap();
    assert_eq!(store.latest_tournaments(&ana, 9).await.unwrap(), [final_, open]);

    store.erase_player(&ana).await.unwrap();
    assert_nothing_is_left(&scratch).await;
}

//! One suite that every store must pass: SQLite, a single Redis and a three-shard Cluster.

mod backups;
mod boards;
mod documents;
mod journals;
mod leases;
mod million;
mod model;
mod moderation;
mod notices;
mod players;
pub mod samples;
mod site;

use super::scratch::{Cluster, Scratch, on_both_stores};

macro_rules! suite {
    ($($subject:ident::{$($test:ident),+ $(,)?}),+ $(,)?) => {
        $(use $subject::{$($test),+};)+
        on_both_stores!($($($test),+),+);

        /// A Cluster takes seconds to form, so the tests share one, emptied between them.
        #[tokio::test]
        async fn a_cluster_passes_the_whole_suite() {
            let cluster = Cluster::start().await;
            $($(
                println!("{}", stringify!($test));
                $test(Scratch::on(&cluster.url(), Vec::new()).await).await;
                for shard in &cluster.shards {
                    shard.ask::<()>("FLUSHALL").await;
                }
            )+)+
            for shard in &cluster.shards {
                assert!(shard.ask::<String>("INFO commandstats").await.contains("cmdstat_evalsha"));
                assert!(!shard.ask::<String>("INFO errorstats").await.contains("MOVED"), "a call went astray");
            }
        }
    };
}

suite!(
    players::{
        a_secret_finds_its_player,
        one_secret_too_many_revokes_the_oldest,
        players_come_in_the_order_asked,
        rooms_are_remembered_once_and_the_latest_first,
        an_erased_player_leaves_nothing_and_stays_erased,
    },
    journals::{
        a_taken_code_is_refused_and_leaves_nothing,
        a_journal_keeps_its_batches_in_order_and_each_once,
        a_new_claim_fences_the_old,
        a_snapshot_mends_a_missing_tail,
        a_deleted_room_leaves_nothing,
        of_many_who_create_one_room_one_wins,
    },
    leases::{
        of_many_who_claim_one_room_one_wins_until_it_lets_go,
        only_a_node_without_a_heartbeat_is_removed,
    },
    notices::{
        notices_are_read_in_order_and_a_repeat_moves_to_the_end,
        numbers_of_notices_rise_even_if_they_are_ahead_of_the_clock,
        a_rename_a_ban_and_an_erasure_each_post_their_own_notice,
    },
    site::{
        the_clock_tells_unix_time,
        rooms_stay_due_until_they_are_scheduled_anew,
        a_listing_shows_until_its_time,
        a_timeline_reads_backwards,
    },
    documents::{
        documents_come_back_in_the_order_asked,
        the_first_writer_of_a_document_wins,
        an_expired_document_goes,
        changes_to_one_document_from_many_sides_are_all_kept,
        the_inventory_has_every_document_that_expires,
    },
    boards::{
        a_result_counts_once,
        results_are_found_by_player_and_key,
        equal_values_rank_by_time_and_then_by_id,
        a_page_among_some_ranks_only_them,
        ten_thousand_rows_are_replaced_and_removed,
        a_player_has_values_and_a_history,
    },
    model::{boards_agree_with_a_sorted_list},
    moderation::{
        a_struck_result_gives_way_to_the_next_best_and_stays_out,
        a_row_struck_from_a_tournament_stays_out,
        a_banned_player_is_gone_until_the_ban_is_lifted,
        a_held_player_ranks_only_by_released_rows,
        flags_change_apart_and_go_with_a_backup,
        players_are_found_by_name_and_by_when_they_took_it,
        the_index_of_names_follows_renames_erasures_and_a_restore,
        a_players_tournaments_come_the_latest_first,
    },
    backups::{
        a_backup_moves_a_site_to_either_store,
        a_long_history_is_imported_whole_and_the_first_entry_wins,
        a_store_that_is_not_empty_is_refused,
        a_restore_that_was_cut_short_can_be_finished,
        the_backup_of_format_1_is_still_read,
    },
);

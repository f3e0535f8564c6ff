//! A tournament's standings: by the sum of each entrant's times, or in a knockout by the round reached and the place in it.
//!
//! A solve counts its time, and at most the round's limit. An unsolved round counts between one limit and two, and a
//! missed one two. So a solve always beats no solve.

use std::cmp::Reverse;

use crate::records::{
    Millis, Outcome, Placing, PlayerId, Round, RoundPlan, SeatKind, Tally, Tournament, TournamentFormat,
};

/// `counts` leaves out those who were erased or kicked during the round.
pub fn add_round(
    tournament: &mut Tournament,
    round: &Round,
    outcome: &Outcome,
    counts: impl Fn(&PlayerId) -> bool,
    is_present: impl Fn(&PlayerId) -> bool,
) {
    let index = tournament.round_ids.len();
    let Some(plan) = tournament.plans().nth(index).copied() else { return };
    let missed: Vec<_> = tournament.plans().take(index).map(missed_ms).collect();
    let expected: Vec<_> = tournament.tallies.values().map(|tally| !tournament.is_out(tally)).collect();
    for (player, placing) in outcome.placings.iter().filter(|(player, _)| counts(player)) {
        let reaches_board = placing.kind == SeatKind::Person;
        let newcomer = || Tally { times_ms: missed.clone(), solved: 0, reaches_board, place: None };
        let tally = tournament.tallies.entry(player.clone()).or_insert_with(newcomer);
        tally.times_ms.push(counted_ms(round, placing, &plan));
        tally.solved += u32::from(placing.ranked_ms().is_some());
        tally.reaches_board &= !placing.doubted;
    }
    let miss = |tally: &mut Tally| tally.times_ms.resize(index + 1, missed_ms(&plan));
    tournament.tallies.values_mut().zip(expected).filter(|(_, expected)| *expected).for_each(|(tally, _)| miss(tally));
    tournament.round_ids.push(round.id.clone());
    match tournament.format {
        TournamentFormat::TotalTime => tournament.removed.values_mut().for_each(miss),
        TournamentFormat::Knockout => knock_out(tournament, outcome, is_present),
    }
    let row = |player: &PlayerId| outcome.placings.get_index_of(player).unwrap_or(usize::MAX);
    tournament.tallies.sort_by_cached_key(|player, tally| (order(tally), row(player)));
}

/// Places everyone who was still in, and keeps the better half, rounded up.
///
/// Those who made no move come after those who did, and the unranked last. Equal results share a place, unless the cut
/// falls between them. Then whoever is connected stays, and next whoever stood higher, or in round 1 entered first.
fn knock_out(tournament: &mut Tournament, outcome: &Outcome, is_present: impl Fn(&PlayerId) -> bool) {
    let played = tournament.round_ids.len();
    let result = |player: &PlayerId, tally: &Tally| {
        let placed = outcome.placings.get(player).map(|placing| (!placing.has_moved, placing.rank));
        (!tally.reaches_board, placed.unwrap_or((true, u32::MAX)))
    };
    let contenders = tournament.tallies.iter_mut().filter(|(_, tally)| tally.times_ms.len() == played);
    let mut field: Vec<_> =
        contenders.map(|(player, tally)| (result(player, tally), !is_present(player), tally)).collect();
    field.sort_by_key(|(result, is_away, _)| (*result, *is_away));
    let stayed = field.len().div_ceil(2);
    let (mut place, mut above) = (0, None);
    for (index, (result, _, tally)) in field.into_iter().enumerate() {
        if above.replace(result) != Some(result) || index == stayed {
            place = index as u32 + 1;
        }
        tally.place = Some(place);
    }
    tournament.stayed = Some(stayed as u32);
}

pub fn sort(tournament: &mut Tournament) {
    tournament.tallies.sort_by_cached_key(|_, tally| order(tally));
}

/// Equal results share a rank.
pub fn rank(tournament: &Tournament, tally: &Tally) -> u32 {
    let own = order(tally);
    tournament.tallies.partition_point(|_, other| order(other) < own) as u32 + 1
}

/// The entrant's value on the tournament's board, where the lowest ranks first.
pub fn board_value(tournament: &Tournament, tally: &Tally) -> i64 {
    match tournament.format {
        TournamentFormat::TotalTime => tally.total_ms(),
        TournamentFormat::Knockout => rank(tournament, tally).into(),
    }
}

pub fn solved_rounds(tournament: &Tournament, tally: &Tally) -> Vec<bool> {
    tally.times_ms.iter().zip(tournament.plans()).map(|(&time_ms, plan)| time_ms <= plan.time_limit_ms()).collect()
}

/// Those who are not on the tournament's board come last, so that the room and the board agree on every rank.
fn order(tally: &Tally) -> (bool, Reverse<usize>, Millis) {
    (!tally.reaches_board, Reverse(tally.times_ms.len()), tally.place.map_or_else(|| tally.total_ms(), Millis::from))
}

fn missed_ms(plan: &RoundPlan) -> Millis {
    2 * plan.time_limit_ms()
}

fn counted_ms(round: &Round, placing: &Placing, plan: &RoundPlan) -> Millis {
    let empty = round.puzzle.givens().empty_count().max(1) as Millis;
    match placing.ranked_ms() {
        // After an outage, a solve can arrive later than the limit.
        Some(time_ms) => time_ms.min(plan.time_limit_ms()),
        None => missed_ms(plan) - plan.time_limit_ms() * Millis::from(placing.net_right.max(0)) / empty,
    }
}

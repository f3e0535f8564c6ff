//! Ranks a round whose runs have all ended.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::policy::Policy;
use crate::records::{ByPlayer, End, Ending, Millis, Outcome, Placing, PlayerId, Racer, Round};

/// Finishers by time, then the others by right cells less wrong. A finish earns a point, plus one for each player beaten.
/// A team counts as one player, and those who left it to the others come last.
pub fn of(round: &Round, closed_at: Millis, doubted: &[PlayerId], policy: &Policy) -> Outcome {
    let doubted: HashSet<_> = doubted.iter().collect();
    let placing = |racer: Racer| {
        let (Racer { id, participant, run }, end) = (racer, racer.end()?);
        let placing = Placing {
            rank: 0,
            kind: participant.kind.clone(),
            end,
            placed_ms: racer.time_ms().filter(|_| run.outage_delay_ms > 0).map(|time_ms| time_ms - run.outage_delay_ms),
            net_right: run.net_right(&round.puzzle),
            filled: run.filled,
            head_start: run.head_start.len() as u16,
            played_ms: (end.elapsed_ms - participant.entered_ms).max(0) + run.penalty_ms(),
            has_moved: !run.moves.is_empty(),
            doubted: doubted.contains(id),
            points: 0,
            team: participant.team,
            own_cells: run
                .authors
                .as_ref()
                .map(|authors| authors.filled(&run.grid).filter(|(_, by)| *by == id).count() as u16),
        };
        Some((id.clone(), placing))
    };
    let mut placings: ByPlayer<_> = round.runs.racers().filter_map(placing).collect();
    let has_left_team = |player: &PlayerId| {
        let gave_up = |end: End| end.how == Ending::GaveUp;
        round
            .runs
            .racer(player)
            .is_some_and(|racer| racer.participant.gave_up.is_some() && !racer.run.end.is_some_and(gave_up))
    };
    let order = |player: &PlayerId, placing: &Placing| match placing.end.how {
        Ending::GaveUp if policy.rated || has_left_team(player) => (Millis::MAX, Reverse(i32::MIN)),
        _ => (placing.ranked_ms().unwrap_or(Millis::MAX), Reverse(placing.net_right)),
    };
    placings.sort_by_cached_key(|player, placing| (order(player, placing), placing.team, Reverse(placing.own_cells)));
    let mut teams = HashSet::new();
    let rivals = placings
        .iter()
        .filter(|(player, placing)| !has_left_team(player) && placing.team.is_none_or(|team| teams.insert(team)));
    let orders: Vec<_> = rivals.map(|(player, placing)| order(player, placing)).collect();
    for (player, placing) in &mut placings {
        let own = &order(player, placing);
        let beaten = orders.len() - orders.partition_point(|other| other <= own);
        placing.rank = orders.partition_point(|other| other < own) as u32 + 1;
        placing.points = placing.ranked_ms().map_or(0, |_| beaten as u32 + 1);
    }
    Outcome { closed_at, placings }
}

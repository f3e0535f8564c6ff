//! A closed round's outcome, and a tournament's standings.

use binrace_protocol as wire;

use super::{View, named};
use crate::records::{Placing, PlayerId, Tally, Tournament, TournamentId};
use crate::results::standings;
use crate::tournament;

impl<'a> View<'a> {
    fn standings_shown(self, tournament: &Tournament) -> usize {
        let leaders = self.lineup.map_or(0, |lineup| lineup.leaders().count());
        self.journal.policy().rows_shown(tournament.tallies.len()).max(leaders)
    }

    pub(super) fn outcome(self) -> Option<wire::RoundOutcome> {
        let outcome = self.record().round.as_ref()?.outcome.as_ref()?;
        let placings = outcome
            .placings
            .iter()
            .take(self.journal.policy().rows_shown(outcome.placings.len()))
            .map(|(id, placing)| self.placing(id, placing));
        let view = wire::RoundOutcome::builder().closed_at(outcome.closed_at).entrants(outcome.placings.len() as u32);
        Some(view.placings(placings.collect()).build())
    }

    pub(super) fn placing_of(self, id: &PlayerId) -> Option<&'a Placing> {
        self.record().round.as_ref()?.outcome.as_ref()?.placings.get(id)
    }

    pub(super) fn placing(self, id: &PlayerId, placing: &Placing) -> wire::Placing {
        wire::Placing::builder()
            .rank(placing.rank)
            .player(self.names.of_seat(self.record(), id, &placing.kind).map(|name| named(id, &name)))
            .kind((&placing.kind).into())
            .seated(self.record().seats.contains_key(id))
            .status(placing.end.into())
            .time_ms(placing.end.how.time_ms())
            .placed_ms(placing.placed_ms)
            .net_right(placing.net_right)
            .filled(placing.filled)
            .head_start(placing.head_start)
            .team(placing.team)
            .own_cells(placing.own_cells)
            .gained(placing.points)
            .points(self.record().points.get(id).copied().unwrap_or(0))
            .build()
    }

    pub(super) fn tournament(self) -> Option<wire::TournamentState> {
        let record = self.record();
        let (schedule, current) = (record.settings.schedule.as_ref()?, record.tournament.as_ref());
        let due = schedule.starts_at.map(|starts_at| TournamentId::of(&schedule.series, starts_at));
        let plan = match current {
            Some(current) => current.plan(record.round.as_ref().map_or(0, |round| round.runs.len())),
            None => schedule.tournament(None, 0).plan(record.seats.len()),
        };
        let standings = current.into_iter().flat_map(|current| self.standings(current, self.standings_shown(current)));
        let view = wire::TournamentState::builder()
            .id(current.map(Tournament::id).or(due).map(|id| id.to_string()))
            .series(schedule.series.to_string())
            .title(current.map_or(&record.settings.title, |current| &current.title).clone())
            .format(current.map_or(schedule.format, |current| current.format).into())
            .stayed(current.and_then(|current| current.stayed))
            .rounds(plan.len() as u32)
            .next_starts_at(tournament::next_round_at(record))
            .over(current.is_some_and(Tournament::is_over))
            .not_held(record.last_tournament_missed)
            .not_held_at(record.missed_at)
            .cut_short(current.is_some_and(|current| current.cut_short))
            .starts_at(current.map(|current| current.starts_at))
            .round_ids(current.iter().flat_map(|current| &current.round_ids).map(ToString::to_string).collect())
            .plan(plan.iter().map(Into::into).collect())
            .standings(standings.collect());
        Some(view.build())
    }

    /// `None` for a player who has no row, or whose row everyone sees.
    pub(super) fn own_standing(self, player: &PlayerId) -> Option<wire::Standing> {
        let tournament = self.record().tournament.as_ref()?;
        let (_, _, tally) =
            tournament.tallies.get_full(player).filter(|(index, ..)| *index >= self.standings_shown(tournament))?;
        Some(self.standing(tournament, player, tally))
    }

    pub(super) fn standings(self, tournament: &'a Tournament, most: usize) -> impl Iterator<Item = wire::Standing> {
        tournament.tallies.iter().take(most).map(move |(id, tally)| self.standing(tournament, id, tally))
    }

    fn standing(self, tournament: &Tournament, player: &PlayerId, tally: &Tally) -> wire::Standing {
        wire::Standing::builder()
            .rank(standings::rank(tournament, tally))
            .player(self.player_name(player))
            .value(tally.total_ms())
            .times_ms(tally.times_ms.clone())
            .solved(tally.solved)
            .solved_rounds(standings::solved_rounds(tournament, tally))
            .reached(tournament.reached(tally))
            .out(tournament.is_out(tally))
            .unranked(!tally.reaches_board)
            .build()
    }
}

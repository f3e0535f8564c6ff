//! A room's `state`, and its summary for those who have not joined.

use binrace_protocol::{self as wire, Role};

use super::{Reader, View, phase};
use crate::connections::Presence;
use crate::io::{Entrance, OwnPart};
use crate::policy::Start;
use crate::records::{CHECK_COST_MS, HINT_COST_MS, MISTAKE_COST_MS, PlayerId};
use crate::results::boards::{HINTS_ON_FASTEST, HINTS_ON_SOLVED};
use crate::round::next_terms;
use crate::seats::barrier;
use crate::tournament;

const MOST_REMOVED_SHOWN: usize = 50;
/// A longer list would make each `state` too large for a phone. The host can look the others up by name.
const MOST_SHOWN_TO_HOST: usize = 1000;

impl View<'_> {
    pub fn state(self, reader: Reader) -> wire::State {
        let (record, mut state) = (self.record(), self.shared_state());
        if let Reader::Direct(connection) = reader
            && record.host.as_ref() == Some(&connection.player)
        {
            // A watch link is for a stream, so it does not show the invite even to the host.
            let on_stream = matches!(connection.presence, Presence::Watching(Entrance::WatchCode));
            let removed = record.kicked.iter().rev().filter(|player| self.names.get(player).is_some());
            state.code = (!on_stream).then(|| record.code.to_string());
            state.watch_code = Some(record.watch_code.to_string());
            state.removed = Some(removed.take(MOST_REMOVED_SHOWN).map(|player| self.player_name(player)).collect());
        }
        let mut own = reader.seat().map(|player| self.own_part(player));
        if state.code.is_some() {
            self.show_all_entrants(&mut state, own.as_mut());
        }
        match own {
            Some(own) => own.complete(state),
            None => state,
        }
    }

    /// For the host of a room in which the others see only the leaders.
    fn show_all_entrants(self, state: &mut wire::State, own: Option<&mut OwnPart>) {
        if self.lineup.is_some_and(|lineup| !lineup.shows_all()) {
            let entrants = self.record().entrants().take(MOST_SHOWN_TO_HOST);
            state.roster = Some(entrants.filter_map(|player| self.seat(player)).collect());
        }
        if let Some((shown, tournament)) = state.tournament.as_mut().zip(self.record().tournament.as_ref()) {
            shown.standings = self.standings(tournament, MOST_SHOWN_TO_HOST).collect();
            if let Some(own) = own {
                own.standing.take_if(|row| shown.standings.iter().any(|shown| shown.player.id == row.player.id));
            }
        }
    }

    pub fn own_part(self, player: &PlayerId) -> OwnPart {
        let seat = if self.is_shown(player) { None } else { self.seat(player) };
        OwnPart { seat, standing: self.own_standing(player), you: self.you(player) }
    }

    /// The `state` of a spectator who is not host.
    pub fn shared_state(self) -> wire::State {
        let record = self.record();
        let round = record.round.as_ref();
        let next_puzzle = record.preset.as_ref().map(|preset| {
            let next = wire::NextPuzzle::builder().origin(preset.origin.into());
            next.width(preset.kind.width).height(preset.kind.height).difficulty(preset.kind.difficulty.into()).build()
        });
        let waiting = self.waiting.map(|waiting| {
            let players = waiting.first_players.iter().map(|player| self.player_name(player)).collect();
            wire::Waiting::builder().until(waiting.until).count(waiting.count as u32).players(players).build()
        });
        wire::State::builder()
            .now(self.journal.now())
            .mode(self.journal.policy().mode.into())
            .phase(phase(record))
            .round(round.map_or(0, |round| round.number))
            .round_id(round.map(|round| round.id.to_string()))
            .settings(self.settings())
            .terms(round.map(|round| round.terms.into()))
            .next_puzzle(next_puzzle)
            .host(record.host.as_ref().map(PlayerId::to_string))
            .starts_at(round.map(|round| round.starts_at))
            .ends_at(round.and_then(|round| round.ends_at))
            .puzzle(record.revealed_round().map(|round| round.puzzle.as_ref().into()))
            .entrants(self.lineup.map_or(record.seats.len(), |lineup| lineup.entrants()) as u32)
            .offers(self.offers())
            .costs((record.settings.assists || round.is_some_and(|round| round.terms.assists)).then(costs))
            .waiting(waiting)
            .outcome(self.outcome())
            .watching(self.spectators as u32)
            .players(self.shown().filter_map(|player| self.seat(player)).collect())
            .you(None)
            .code(None)
            .watch_code(None)
            .date(record.purpose.daily().map(|daily| daily.date.to_string()))
            .kind(record.purpose.daily().map(|daily| daily.kind.into()))
            .challenge(record.purpose.challenge().map(ToString::to_string))
            .tournament(self.tournament())
            .player_clock(self.player_clock())
            .build()
    }

    /// What anyone with the code may know. The host's name is empty unless the room is running.
    pub fn summary(self, entrance: Entrance, caller: Option<&PlayerId>) -> wire::RoomSummary {
        let record = self.record();
        let (code, role) = match entrance {
            Entrance::Code => (record.code.to_string(), Role::Player),
            Entrance::WatchCode => (record.watch_code.to_string(), Role::Spectator),
        };
        wire::RoomSummary::builder()
            .code(code)
            .role(role)
            .mode(self.journal.policy().mode.into())
            .phase(phase(record))
            .settings(self.settings())
            .terms(Some(record.open_round().map_or_else(|| next_terms(record), |round| round.terms).into()))
            .entrants(record.entrants().count() as u32)
            .connected(record.seats.values().filter(|seat| seat.is_present()).count() as u32)
            .host(record.host.as_ref().map(|host| self.player_name(host)))
            .host_watches(record.owner_watches)
            .cannot_play(barrier(self.journal, Role::Player, entrance, caller))
            .cannot_watch(barrier(self.journal, Role::Spectator, entrance, caller))
            .build()
    }

    fn settings(self) -> wire::Settings {
        let mut settings = self.record().settings.clone();
        if let Some(plan) = tournament::round_plan(self.record()) {
            (settings.kind, settings.time_limit_s) = (plan.kind, Some(plan.time_limit_s));
        }
        (&settings).into()
    }

    fn offers(self) -> wire::Offers {
        let policy = self.journal.policy();
        let terms = self.record().round.as_ref().map(|round| round.terms);
        wire::Offers::builder()
            .shared(policy.shared)
            .pause(policy.clock_stops)
            .one_attempt(matches!(policy.start, Start::Once | Start::Gathered))
            .quick(policy.start == Start::Gathered)
            .rematch(policy.start == Start::Rematch)
            .computers(policy.computers)
            .head_starts(policy.head_starts)
            .points(policy.points)
            .teams(policy.teams)
            .challenge(policy.makes_challenges && terms.is_none_or(|terms| terms.allows_challenge()))
            .build()
    }
}

fn costs() -> wire::Costs {
    let costs = wire::Costs::builder().check_ms(CHECK_COST_MS).mistake_ms(MISTAKE_COST_MS).hint_ms(HINT_COST_MS);
    costs.hints_on_fastest(HINTS_ON_FASTEST).hints_on_solved(HINTS_ON_SOLVED).build()
}

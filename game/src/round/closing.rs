//! When a round closes, and what an interruption of the server does to that.

use super::scripts;
use crate::journal::{Journal, doubted};
use crate::reason::{Reason, Result, require};
use crate::records::{Event, Millis, PlayerId, Racer, SECOND_MS, Stage};
use crate::results::boards::Scoring;
use crate::tournament;

/// How long a round stays open, at the least, once an interrupted room runs again.
const GRACE_AFTER_INTERRUPTION_MS: Millis = 10 * SECOND_MS;
const MOST_WAITED_FOR_SHOWN: usize = 10;

#[derive(Default)]
pub struct Closer {
    /// Where to begin looking for a connected player who is still racing. That keeps the search short among 10,000.
    search_from: usize,
    grace_until: Millis,
    waiting: Option<Waiting>,
}

/// Everyone is done, except for players who have lost their connection.
#[derive(Clone, PartialEq)]
pub struct Waiting {
    pub until: Millis,
    pub count: usize,
    pub first_players: Vec<PlayerId>,
}

impl Closer {
    pub fn waiting(&self) -> Option<&Waiting> {
        self.waiting.as_ref()
    }

    /// For a room that has just been loaded. Seats that the journal shows as present were cut off at `stopped_at`.
    pub fn recover(&mut self, journal: &mut Journal, scoring: &Scoring, stopped_at: Millis) {
        let cut_off = journal.record().seats.iter().filter(|(_, seat)| seat.is_present());
        let cut_off: Vec<_> = cut_off.map(|(player, _)| player.clone()).collect();
        self.grace_until = journal.now() + GRACE_AFTER_INTERRUPTION_MS;
        end_overdue_tournament(journal, scoring);
        if let Some(round) = journal.record().open_round().filter(|_| !cut_off.is_empty()) {
            if round.ends_at.is_some_and(|ends_at| ends_at < self.grace_until) {
                journal.emit(Event::Extended { ends_at: self.grace_until });
            }
            let interrupted = Event::Interrupted { since: stopped_at };
            if journal.policy().shared && journal.can_store(&interrupted) {
                journal.emit(interrupted);
            }
        }
        // A clock that stops does so for the whole outage. Other players count as away only from now.
        let since = if journal.policy().clock_stops { stopped_at } else { journal.now() };
        for player in cut_off {
            journal.emit(Event::WentAway { player, since });
        }
    }

    /// Closes the round if its time has come, and otherwise returns when it will.
    pub fn run(&mut self, journal: &mut Journal, scoring: &Scoring) -> Option<Millis> {
        self.waiting = None;
        end_overdue_tournament(journal, scoring);
        let ends_at = journal.record().open_round().filter(|round| round.stage == Stage::Racing)?.ends_at;
        let closes_at = ends_at.into_iter().chain(self.all_done_at(journal)).min()?;
        if journal.now() < closes_at {
            self.waiting.iter_mut().for_each(|waiting| waiting.until = closes_at);
            return Some(closes_at);
        }
        self.waiting = None;
        // Nobody should have to wait for a computer or a ghost, whose finish is known already.
        scripts::play_until(journal, ends_at.unwrap_or(Millis::MAX));
        close(journal, scoring);
        None
    }

    /// When no player will keep the round open any longer, if things stay as they are.
    fn all_done_at(&mut self, journal: &Journal) -> Option<Millis> {
        let (record, runs) = (journal.record(), &journal.record().round.as_ref()?.runs);
        let (mut last_done_at, mut away) = (None, Vec::new());
        for index in (0..runs.len()).map(|step| (self.search_from + step) % runs.len()) {
            let racer @ Racer { id, participant, run } = runs.racer_at(index)?;
            match (participant.kind.is_scripted(), racer.end(), record.away_since(id)) {
                (true, ..) => {}
                (_, Some(end), _) => last_done_at = last_done_at.max(Some(end.at)),
                (_, None, Some(since)) => away.push((id, since, !run.moves.is_empty())),
                (_, None, None) => {
                    self.search_from = index;
                    return None;
                }
            }
        }
        let Some(last_done_at) = last_done_at else {
            // While everyone is cut off the round stays open, since it keeps nobody waiting.
            let only_scripts = away.is_empty() && !runs.is_empty();
            return (only_scripts && scripts::next_move(journal).is_none()).then_some(journal.now());
        };
        // Someone who has moved may be playing on offline, so their wait begins only when the others are done.
        let wait_ends_at = |&(_, since, has_moved): &(_, Millis, bool)| {
            let from = if has_moved { since.max(last_done_at) } else { since };
            (from + journal.policy().wait_for_player_ms).max(self.grace_until)
        };
        away.retain(|player| wait_ends_at(player) > journal.now());
        let Some(until) = away.iter().map(wait_ends_at).max() else { return Some(journal.now()) };
        let first_players = away.iter().take(MOST_WAITED_FOR_SHOWN).map(|(id, ..)| (*id).clone()).collect();
        self.waiting = Some(Waiting { until, count: away.len(), first_players });
        Some(until)
    }
}

pub fn end_round(journal: &mut Journal, scoring: &Scoring) -> Result {
    require(journal.record().open_round().is_some_and(|round| round.stage == Stage::Racing), Reason::NotRacing)?;
    close(journal, scoring);
    Ok(())
}

fn close(journal: &mut Journal, scoring: &Scoring) {
    if let Some(round) = journal.record().open_round() {
        journal.emit(Event::Closed { doubted: doubted(round, scoring) });
    }
}

/// A round that was being raced counts in the standings. One that was still counting down does not.
fn end_overdue_tournament(journal: &mut Journal, scoring: &Scoring) {
    if !tournament::is_overdue(journal) || !journal.can_store(&Event::TournamentCutShort) {
        return;
    }
    if journal.record().revealed_round().is_some() {
        close(journal, scoring);
    }
    if journal.record().running_tournament().is_some() {
        journal.emit(Event::TournamentCutShort);
    }
    close(journal, scoring);
}

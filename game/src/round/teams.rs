//! Who plays on which grid: choosing teams, dealing them, and placing those who have none.

use rand::seq::SliceRandom;

use crate::journal::Journal;
use crate::reason::{Reason, Result, require};
use crate::records::{ByPlayer, Event, PlayerId, RoomRecord, Round};

/// How many there are to choose between.
fn choices(record: &RoomRecord) -> Result<u8> {
    require(record.open_round().is_none(), Reason::RoundUnderWay)?;
    require(record.settings.teams > 1, Reason::NoTeamsToChoose)?;
    Ok(record.settings.teams)
}

pub fn choose(journal: &mut Journal, player: PlayerId, team: Option<u8>) -> Result {
    let teams = choices(journal.record())?;
    let seat = journal.record().seats.get(&player).ok_or_else(|| Reason::NoSuchSeat { player: player.clone() })?;
    require(!seat.kind.is_scripted(), Reason::ScriptedSeat)?;
    if let Some(team) = team.filter(|team| !(1..=teams).contains(team)) {
        return Err(Reason::NoSuchTeam { teams, team });
    }
    if seat.team != team {
        journal.emit(Event::TeamChosen { player, team });
    }
    Ok(())
}

/// Those who have been away for long get no team, so that the teams which play are even.
pub fn shuffle(journal: &mut Journal) -> Result {
    let teams = choices(journal.record())?;
    let seated = journal.record().seats.iter().filter(|(_, seat)| !seat.kind.is_scripted()).map(|(id, _)| id.clone());
    let (mut here, away): (Vec<_>, Vec<_>) = seated.partition(|player| journal.was_here_lately(player));
    here.shuffle(&mut rand::rng());
    let dealt = here.into_iter().zip((1..=teams).map(Some).cycle());
    for (player, team) in dealt.chain(away.into_iter().map(|player| (player, None))) {
        journal.emit(Event::TeamChosen { player, team });
    }
    Ok(())
}

/// The team of each of `racers` who gets one: the one that they chose, or else the smallest.
pub(super) fn at_the_start(record: &RoomRecord, teams: u8, racers: &[PlayerId]) -> ByPlayer<u8> {
    let seats = racers.iter().filter_map(|player| record.seats.get_key_value(player));
    let mut choices: Vec<_> = seats
        .filter(|(_, seat)| teams > 0 && !seat.kind.is_scripted())
        .map(|(player, seat)| (player, seat.team.filter(|&team| team <= teams)))
        .collect();
    choices.sort_by_key(|(_, choice)| choice.is_none());
    let mut placed = ByPlayer::default();
    for (player, choice) in choices {
        let smallest = || (1..=teams).min_by_key(|team| placed.values().filter(|&other| other == team).count());
        let team = choice.or_else(smallest);
        placed.extend(team.map(|team| (player.clone(), team)));
    }
    placed
}

/// The smallest of the teams that are not done.
pub(super) fn for_latecomer(round: &Round) -> Option<u8> {
    let open = (1..=round.terms.teams).filter(|&team| round.runs.team(team).all(|racer| racer.run.end.is_none()));
    open.min_by_key(|&team| round.runs.team(team).filter(|racer| racer.end().is_none()).count())
}

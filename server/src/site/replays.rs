//! What can be done with a closed round: replaying it, reviewing a run, and carrying one on alone.

use std::collections::HashMap;

use binrace_game::records::{
    Daily, Move, Origin, PlayerId, Preset, Purpose, Replay, ReplayRun, RoundId, SeatKind, Settings, TeamReplay,
};
use binrace_game::{Opening, Reason, moves_between, settings, start_grid, to_wire};
use binrace_protocol::{self as wire, OwnRoom, Refusal};

use super::daily::{daily_settings, daily_topic};
use super::players::{listed_as, player_name};
use super::{Site, SiteResult};
use crate::rooms::{document, documents, seat_names};

fn no_such_replay() -> Refusal {
    Reason::NoSuchReplay.into()
}

pub(super) struct NamedRun {
    pub name: String,
    pub run: ReplayRun,
}

#[derive(Clone, Copy)]
pub enum Viewer<'a> {
    Visitor(Option<&'a PlayerId>),
    /// Sees every round, with the run of this player as if it were their own.
    Operator(Option<&'a PlayerId>),
}

impl Site {
    pub(super) fn is_kept(&self, replay: &Replay) -> bool {
        self.now() < replay.expires_at(self.node.retention)
    }

    pub(super) async fn reader_has_solved(&self, reader: Option<&PlayerId>, daily: Daily) -> SiteResult<bool> {
        if let Some(reader) = reader { self.has_solved(reader, daily).await } else { Ok(false) }
    }

    async fn round_for(&self, round: &RoundId, viewer: Viewer<'_>) -> SiteResult<Replay> {
        match viewer {
            Viewer::Visitor(reader) => self.closed_round(round, reader).await,
            Viewer::Operator(_) => self.stored_replay(round).await,
        }
    }

    /// These players' runs, under the names that the viewer may see.
    async fn runs_for(&self, viewer: Viewer<'_>, replay: &Replay, players: &[PlayerId]) -> SiteResult<Vec<NamedRun>> {
        let mut runs = self.runs_in(&replay.round_id, players).await?;
        self.name_for(viewer, replay, &mut runs).await?;
        Ok(runs)
    }

    pub(super) async fn name_for(&self, viewer: Viewer<'_>, replay: &Replay, runs: &mut [NamedRun]) -> SiteResult<()> {
        let is_stranger = match viewer {
            Viewer::Visitor(Some(reader)) => {
                !replay.shown.contains(reader) && self.run_in(&replay.round_id, reader).await?.is_none()
            }
            Viewer::Visitor(None) => true,
            Viewer::Operator(_) => false,
        };
        if is_stranger { self.name_as_on_boards(replay, runs).await } else { Ok(()) }
    }

    /// Hides the names that are kept off the boards, in a round that a board can lead to.
    pub(super) async fn name_as_on_boards(&self, replay: &Replay, runs: &mut [NamedRun]) -> SiteResult<()> {
        let owner = |named: &NamedRun| named.run.kind.player(&named.run.player).cloned();
        let owners: Vec<_> = runs.iter().filter(|_| replay.terms.ranked).filter_map(owner).collect();
        for player in self.store().players(&owners).await? {
            if let Some(name) = listed_as(&player) {
                runs.iter_mut()
                    .filter(|it| owner(it).as_ref() == Some(&player.id))
                    .for_each(|it| it.name.clone_from(&name));
            }
        }
        Ok(())
    }

    async fn stored_replay(&self, round: &RoundId) -> SiteResult<Replay> {
        let replay = document::<Replay>(self.store(), Replay::key(round)).await?;
        replay.filter(|replay| self.is_kept(replay)).ok_or_else(no_such_replay)
    }

    /// The round, if `reader` may see it.
    pub(super) async fn closed_round(&self, round: &RoundId, reader: Option<&PlayerId>) -> SiteResult<Replay> {
        let replay = self.stored_replay(round).await?;
        let (may_see, otherwise) = match replay.purpose.daily() {
            Some(daily) => {
                let has_solved = self.reader_has_solved(reader, daily).await?;
                (has_solved, Reason::ReplayUnsolved { kind: daily.kind, date: daily.date })
            }
            // Others may yet be dealt this puzzle.
            None if replay.purpose.policy().rated => {
                (reader.is_some_and(|reader| replay.shown.contains(reader)), Reason::ReplayOfQuickRace)
            }
            None => return Ok(replay),
        };
        may_see.then_some(replay).ok_or_else(|| otherwise.into())
    }

    /// The runs of these players, without those who did not play and those who are erased. Each has the name
    /// that its room showed.
    pub(super) async fn runs_in(&self, round: &RoundId, players: &[PlayerId]) -> SiteResult<Vec<NamedRun>> {
        self.name_runs(self.stored_runs(round, players).await?).await
    }

    pub(super) async fn stored_runs(&self, round: &RoundId, players: &[PlayerId]) -> SiteResult<Vec<ReplayRun>> {
        let keys: Vec<_> = players.iter().map(|player| ReplayRun::key(round, player)).collect();
        Ok(documents(self.store(), &keys).await?)
    }

    pub(super) async fn name_runs(&self, runs: Vec<ReplayRun>) -> SiteResult<Vec<NamedRun>> {
        let names =
            self.names_of(runs.iter().filter_map(|run| run.kind.player(&run.player)).cloned().collect()).await?;
        let seats: Vec<_> = runs.iter().filter_map(|run| Some((&run.player, run.room.as_ref()?.as_str()))).collect();
        let given = seats.iter().zip(seat_names(self.store(), &seats).await?);
        let given: HashMap<_, _> = given.filter_map(|((player, _), name)| Some(((*player).clone(), name?))).collect();
        let named = runs.into_iter().filter_map(|run| {
            let name = match run.kind {
                SeatKind::Computer(pace) => to_wire::computer_name(pace).to_owned(),
                _ => {
                    let own = names.get(run.kind.player(&run.player)?)?;
                    given.get(&run.player).or(run.generated_name.as_ref()).unwrap_or(own).clone()
                }
            };
            Some(NamedRun { name, run })
        });
        Ok(named.collect())
    }

    pub(super) async fn run_in(&self, round: &RoundId, player: &PlayerId) -> SiteResult<Option<NamedRun>> {
        Ok(self.runs_in(round, std::slice::from_ref(player)).await?.pop())
    }

    pub async fn replay(&self, round: &RoundId, viewer: Viewer<'_>) -> SiteResult<wire::Replay> {
        self.replay_of(&self.round_for(round, viewer).await?, viewer).await
    }

    /// Of a round that the viewer may see.
    pub(super) async fn replay_of(&self, replay: &Replay, viewer: Viewer<'_>) -> SiteResult<wire::Replay> {
        let (Viewer::Visitor(own) | Viewer::Operator(own)) = viewer;
        let runs = self.runs_for(viewer, replay, &replay.shown_to(own)).await?;
        let mut moves: Vec<_> = runs.iter().flat_map(|named| replay_moves(&named.run)).collect();
        moves.extend(replay.teams.iter().flat_map(|team| team_moves(team, &runs)));
        moves.sort_by_key(|played| played.elapsed_ms);
        let makes_challenge = replay.purpose.challenge().is_some()
            || replay.purpose.policy().makes_challenges && replay.terms.allows_challenge();
        Ok(wire::Replay::builder()
            .round_id(replay.round_id.to_string())
            .mode(replay.purpose.policy().mode.into())
            .terms(replay.terms.into())
            .makes_challenge(makes_challenge)
            .starts_at(replay.starts_at)
            .duration_ms(runs.iter().map(|named| named.run.end.elapsed_ms).max().unwrap_or(0))
            .puzzle(replay.puzzle.as_ref().into())
            .solution(replay.puzzle.solution().reveal().rows())
            .players(runs.into_iter().map(|named| replay_player(replay, named)).collect())
            .moves(moves)
            .build())
    }

    pub async fn review(&self, round: &RoundId, player: &PlayerId, viewer: Viewer<'_>) -> SiteResult<wire::Review> {
        let replay = self.round_for(round, viewer).await?;
        let mut runs = self.runs_for(viewer, &replay, std::slice::from_ref(player)).await?;
        let NamedRun { name, run } = runs.pop().ok_or(Reason::NotInRound)?;
        let (player, run) = (player_name(player, &name), replay.with_team_moves(run));
        self.rooms.puzzles.study(replay.puzzle, move |puzzle| binrace_game::review(puzzle, &run, player)).await
    }

    /// An unranked room that starts from the grid with which the player's run ended. For a daily it is a daily's room,
    /// so that finishing there solves that day's puzzle.
    pub async fn carry_on(&self, round: &RoundId, player: &PlayerId) -> SiteResult<OwnRoom> {
        // A daily need not be solved first: the player gets only their own grid.
        let replay = self.stored_replay(round).await?;
        let run = replay.with_team_moves(self.run_in(round, player).await?.ok_or(Reason::DidNotPlay)?.run);
        let mut grid = start_grid(&replay.puzzle, &run.head_start);
        run.moves.iter().for_each(|played| grid.set(played.cell, played.value));
        // The team may have finished after this player gave up.
        if &grid == replay.puzzle.solution().reveal() {
            return Err(Reason::NothingToCarryOn.into());
        }
        let carried = moves_between(replay.puzzle.givens(), &grid, 0);
        let (purpose, settings, topic) = match replay.purpose.daily() {
            Some(daily) => (Purpose::Daily(daily), daily_settings(daily), daily_topic(daily)),
            None => (Purpose::Solo, settings::defaults(&Purpose::Solo), format!("carry on {round}")),
        };
        let preset = Preset { carried, ..Preset::new(replay.puzzle.clone(), replay.terms.kind, Origin::CarriedOn) };
        let settings = Settings { countdown_s: 0, ..settings };
        let opening = Opening { purpose, settings, owner: Some(player.clone()), preset: Some(preset) };
        let code = self.own_room_holding(player, &topic, replay.puzzle.givens(), opening).await?;
        Ok(OwnRoom::builder().code(code.to_string()).build())
    }
}

fn replay_player(replay: &Replay, NamedRun { name, run }: NamedRun) -> wire::ReplayPlayer {
    wire::ReplayPlayer::builder()
        .id(run.player.to_string())
        .name(name)
        .kind((&run.kind).into())
        .status(run.end.into())
        .rank(run.rank)
        .time_ms(run.end.how.time_ms())
        .placed_ms(run.placed_ms)
        .team(run.team)
        .hints(run.hints)
        .mistakes(run.mistakes)
        .start(start_grid(&replay.puzzle, &run.head_start).rows())
        .build()
}

fn replay_moves(run: &ReplayRun) -> impl Iterator<Item = wire::ReplayMove> {
    run.moves.iter().map(|played| replay_move(Some(&run.player), None, played))
}

/// The grid needs the moves of those who are not among `runs` too, so they go without an author.
fn team_moves<'a>(team: &'a TeamReplay, runs: &'a [NamedRun]) -> impl Iterator<Item = wire::ReplayMove> {
    team.moves.iter().enumerate().map(|(index, played)| {
        let author = team.author_of(index).filter(|author| runs.iter().any(|named| named.run.player == **author));
        replay_move(author, Some(team.team), played)
    })
}

fn replay_move(author: Option<&PlayerId>, team: Option<u8>, played: &Move) -> wire::ReplayMove {
    let made = wire::ReplayMove::builder().player(author.map(PlayerId::to_string).unwrap_or_default()).team(team);
    let made = made.elapsed_ms(played.made_ms()).row(played.cell.row).col(played.cell.col);
    made.value(played.value.map(u8::from)).hint(played.hint).build()
}

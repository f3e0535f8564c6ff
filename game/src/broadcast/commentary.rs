//! The solver's remarks on a race, for those who see the digits: who is stuck, and who builds on a wrong digit.

use std::collections::{HashMap, HashSet};

use binrace_protocol::{Commentary, CommentaryKind, ServerMessage};
use binrace_puzzle::{Cell, Technique};

use crate::records::{ByPlayer, Millis, PlayerId, Round, Run, SECOND_MS, is_wrong, wrong_cells};
use crate::view::View;

pub(super) const LOOK_EVERY_MS: Millis = 2 * SECOND_MS;
const STUCK_AFTER_MS: Millis = 10 * SECOND_MS;
/// After fewer moves, a wrong digit may be a slip that is about to be corrected.
const MOVES_THAT_BUILD: usize = 3;

#[derive(Default)]
pub(super) struct Commentator {
    /// The remarks that still hold, the oldest first.
    remarks: ByPlayer<Remark>,
}

#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    StuckSince(Millis),
    WrongDigit(Cell),
}

struct Remark {
    trouble: Trouble,
    cell: Cell,
    /// What would free a player who is stuck.
    technique: Option<Technique>,
}

impl Commentator {
    pub fn current(&self, view: View) -> impl Iterator<Item = ServerMessage> {
        self.remarks.iter().map(move |(player, remark)| remark.message(view, player))
    }

    /// Takes back the remarks that no longer hold, and makes at most one new one.
    pub fn look(&mut self, view: View) -> Vec<ServerMessage> {
        let round = view.journal.record().open_round();
        let racing = |player| {
            let run = round?.runs.get(player).filter(|run| run.end.is_none() && run.script.is_none())?;
            Some((player, round?, run, trouble(round?, run, view.journal.now())?))
        };
        // A team gets one remark, under its first member.
        let mut teams = HashSet::new();
        let speaks_for_grid = |player: &&PlayerId| team_of(view, player).is_none_or(|team| teams.insert(team));
        let troubled: Vec<_> = view.shown().filter(speaks_for_grid).filter_map(racing).collect();
        let has_ended = |player: &PlayerId, remark: &mut Remark| {
            !troubled.iter().any(|&(id, _, _, trouble)| id == player && trouble == remark.trouble)
        };
        let ended = self.remarks.extract_if(.., has_ended);
        let mut messages: Vec<_> =
            ended.map(|(player, _)| ServerMessage::commentary_ended(player.to_string())).collect();
        let mut unremarked = troubled.iter().filter(|(player, ..)| !self.remarks.contains_key(*player));
        let new =
            unremarked.find_map(|&(player, round, run, trouble)| Some((player, Remark::on(round, run, trouble)?)));
        if let Some((player, remark)) = new {
            messages.push(remark.message(view, player));
            self.remarks.insert(player.clone(), remark);
        }
        messages
    }
}

impl Remark {
    fn on(round: &Round, run: &Run, trouble: Trouble) -> Option<Self> {
        let (cell, technique) = match trouble {
            Trouble::WrongDigit(cell) => (cell, None),
            Trouble::StuckSince(_) => round.puzzle.hint(&run.grid).map(|step| (step.cell, Some(step.technique)))?,
        };
        Some(Self { trouble, cell, technique })
    }

    fn message(&self, view: View, player: &PlayerId) -> ServerMessage {
        let (kind, what) = match self.technique {
            Some(technique) => (CommentaryKind::Stuck, format!("is stuck. {} would fill the cell", way_out(technique))),
            None => (CommentaryKind::WrongDigit, "is building on a wrong digit".to_owned()),
        };
        let who = match team_of(view, player) {
            Some(team) => format!("Team {team}").into(),
            None => view.seat_name(player).unwrap_or("A player".into()),
        };
        let text = format!("{who} {what} in {}.", self.cell);
        let about = Commentary::builder().player(player.to_string()).kind(kind).cell(self.cell.into());
        ServerMessage::Commentary(about.technique(self.technique.map(Into::into)).text(text).build())
    }
}

fn team_of(view: View, player: &PlayerId) -> Option<u8> {
    view.journal.record().round.as_ref()?.runs.racer(player)?.participant.team
}

fn trouble(round: &Round, run: &Run, now: Millis) -> Option<Trouble> {
    let is_stuck = run.elapsed_ms(round.starts_at, now) - run.last_move_ms >= STUCK_AFTER_MS;
    if wrong_cells(&round.puzzle, &run.grid).next().is_none() {
        return is_stuck.then_some(Trouble::StuckSince(run.last_move_ms));
    }
    let latest = run.moves.iter().enumerate().filter(|(_, played)| is_wrong(&round.puzzle, &run.grid, played.cell));
    let placed_at: HashMap<Cell, usize> = latest.map(|(index, played)| (played.cell, index)).collect();
    let (cell, index) = placed_at.into_iter().min_by_key(|(_, index)| *index)?;
    (is_stuck || run.moves.len() - index > MOVES_THAT_BUILD).then_some(Trouble::WrongDigit(cell))
}

fn way_out(technique: Technique) -> &'static str {
    match technique {
        Technique::Pair => "A pair",
        Technique::Sandwich => "A sandwich",
        Technique::Count => "Counting a line",
        Technique::Sign => "A sign",
        Technique::AvoidTriple => "Avoiding a triple",
        Technique::UniqueLine => "Comparing two lines",
        _ => "Looking ahead",
    }
}

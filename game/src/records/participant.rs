//! Who plays in a round, and which run each of them plays.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ByPlayer, End, Millis, PlayerId, Run, SeatKind, Span};

const MOST_ABSENCES: usize = 32;
/// A device sends its offline moves as soon as it is back. This is the time that they may take to arrive.
pub const RESEND_MS: Millis = 2000;

/// What belongs to one player in a round. The grid and the clock belong to their `Run`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Participant {
    pub kind: SeatKind,
    pub seq: u64,
    /// Of their last move.
    pub device: Option<String>,
    /// The store has their result.
    pub saved: bool,
    /// A copy of the outcome's, which servers of format 1 read during an upgrade.
    pub rank: Option<u32>,
    /// How late they joined the round.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub entered_ms: Millis,
    /// When they had no connection while the clock ran, on that clock.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub absences: Vec<Span>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outage: Option<Outage>,
    /// From 1. Teammates share one run.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub team: Option<u8>,
    /// A teammate who gives up leaves the run to the others.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub gave_up: Option<End>,
    #[serde(skip)]
    run: usize,
}

/// The last time that the server was down during a player's run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Outage {
    pub down: Span,
    /// When the player was connected again.
    pub back_at: Option<Millis>,
}

impl Participant {
    pub fn new(kind: SeatKind, entered_ms: Millis, team: Option<u8>) -> Self {
        let absences = Vec::new();
        Self {
            kind,
            seq: 0,
            device: None,
            saved: false,
            rank: None,
            entered_ms,
            absences,
            outage: None,
            team,
            gave_up: None,
            run: 0,
        }
    }

    pub fn note_absence(&mut self, absence: Span) {
        if absence.from < absence.until && self.absences.len() < MOST_ABSENCES {
            self.absences.push(absence);
        }
    }

    /// An outage that begins before the player has sent their moves from the last one continues that one.
    pub fn note_outage(&mut self, down: Span) {
        let earlier = self.outage.filter(|last| last.back_at.is_none_or(|at| down.from <= at + RESEND_MS));
        let from = earlier.map_or(down.from, |last| last.down.from);
        self.outage = Some(Outage { down: Span { from, ..down }, back_at: None });
    }

    pub fn note_return(&mut self, at: Millis) {
        if let Some(outage) = &mut self.outage {
            outage.back_at.get_or_insert(at);
        }
    }

    /// How much of a move's delay was the server's fault: the outage, and the time that it took to reconnect after it.
    pub fn outage_delay_ms(&self, made_at: Millis, arrived_at: Millis) -> Millis {
        let Some(Outage { down, back_at: Some(back_at) }) = self.outage else { return 0 };
        let delay_ms = arrived_at.min(back_at + RESEND_MS) - made_at.max(down.from);
        if made_at <= down.until { delay_ms.max(0) } else { 0 }
    }
}

/// A round's participants, in the order of entry, and once it has closed by rank.
#[derive(Clone, Debug, Default)]
pub struct Runs {
    participants: ByPlayer<Participant>,
    runs: Vec<Run>,
}

/// A participant together with their run.
#[derive(Clone, Copy)]
pub struct Racer<'a> {
    pub id: &'a PlayerId,
    pub participant: &'a Participant,
    pub run: &'a Run,
}

impl Racer<'_> {
    /// How the round has ended for this player.
    pub fn end(self) -> Option<End> {
        self.participant.gave_up.or(self.run.end)
    }

    pub fn time_ms(self) -> Option<Millis> {
        self.end()?.how.time_ms()
    }
}

impl Runs {
    pub fn len(&self) -> usize {
        self.participants.len()
    }

    pub fn is_empty(&self) -> bool {
        self.participants.is_empty()
    }

    pub fn get(&self, player: &PlayerId) -> Option<&Run> {
        self.racer(player).map(|racer| racer.run)
    }

    pub fn racer(&self, player: &PlayerId) -> Option<Racer<'_>> {
        self.participants.get_key_value(player).map(|entry| self.with_run(entry))
    }

    pub fn racer_at(&self, index: usize) -> Option<Racer<'_>> {
        self.participants.get_index(index).map(|entry| self.with_run(entry))
    }

    pub fn racers(&self) -> impl Iterator<Item = Racer<'_>> {
        self.participants.iter().map(|entry| self.with_run(entry))
    }

    pub fn team(&self, team: u8) -> impl Iterator<Item = Racer<'_>> {
        self.racers().filter(move |racer| racer.participant.team == Some(team))
    }

    fn with_run<'a>(&'a self, (id, participant): (&'a PlayerId, &'a Participant)) -> Racer<'a> {
        Racer { id, participant, run: &self.runs[participant.run] }
    }

    pub fn get_mut(&mut self, player: &PlayerId) -> Option<(&mut Participant, &mut Run)> {
        let participant = self.participants.get_mut(player)?;
        let run = &mut self.runs[participant.run];
        Some((participant, run))
    }

    pub fn change_each(&mut self, mut change: impl FnMut(&PlayerId, &mut Participant, &mut Run)) {
        for (player, participant) in &mut self.participants {
            let run = &mut self.runs[participant.run];
            change(player, participant, run);
        }
    }

    /// Each run once, however many share it.
    pub fn change_runs(&mut self, change: impl FnMut(&mut Run)) {
        self.runs.iter_mut().for_each(change);
    }

    /// Someone whose team has a run already joins that one.
    pub fn insert(&mut self, player: PlayerId, participant: Participant, run: Run) {
        let index = self.run_of_team(&participant).unwrap_or_else(|| {
            self.runs.push(run);
            self.runs.len() - 1
        });
        self.participants.insert(player, Participant { run: index, ..participant });
    }

    fn run_of_team(&self, participant: &Participant) -> Option<usize> {
        Some(self.team(participant.team?).next()?.participant.run)
    }

    pub fn remove(&mut self, player: &PlayerId) {
        let Some(removed) = self.participants.shift_remove(player) else { return };
        if self.run_of_team(&removed).is_none() {
            self.runs.remove(removed.run);
            self.participants.values_mut().for_each(|other| other.run -= usize::from(other.run > removed.run));
        }
    }

    pub fn sort_by_rank(&mut self) {
        self.participants.sort_by_key(|_, participant| participant.rank);
    }
}

/// A participant and their run are stored as one object. A team's run is stored with its first member only.
#[derive(Serialize, Deserialize)]
struct Stored<P, R> {
    #[serde(flatten)]
    participant: P,
    #[serde(flatten)]
    run: R,
}

impl Serialize for Runs {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let mut is_stored = vec![false; self.runs.len()];
        output.collect_map(self.racers().map(|Racer { id, participant, run }| {
            let is_first = !std::mem::replace(&mut is_stored[participant.run], true);
            (id, Stored { participant, run: is_first.then_some(run) })
        }))
    }
}

impl<'de> Deserialize<'de> for Runs {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut runs = Self::default();
        for (player, Stored { participant, run }) in ByPlayer::<Stored<Participant, Option<Run>>>::deserialize(input)? {
            match (run, runs.run_of_team(&participant)) {
                (Some(run), _) => runs.insert(player, participant, run),
                (None, Some(run)) => drop(runs.participants.insert(player, Participant { run, ..participant })),
                (None, None) => return Err(D::Error::custom(format!("the run of {player} cannot be read"))),
            }
        }
        Ok(runs)
    }
}

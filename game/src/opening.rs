//! A new room's first record.

use indexmap::IndexSet;

use crate::quick::LANES;
use crate::records::{
    ByPlayer, Millis, PlayerId, Preset, Purpose, RoomCode, RoomRecord, Seat, SeatKind, Settings, WatchCode,
};

#[derive(Clone, Debug)]
pub struct Opening {
    pub purpose: Purpose,
    pub settings: Settings,
    pub owner: Option<PlayerId>,
    pub preset: Option<Preset>,
}

impl Opening {
    pub fn into_record(self, code: RoomCode, now: Millis) -> RoomRecord {
        let seats = self.preset.iter().flat_map(first_seats).map(|(id, kind)| (id.clone(), Seat::new(kind, now)));
        RoomRecord {
            code,
            watch_code: WatchCode::random(),
            purpose: self.purpose,
            settings: self.settings,
            host: self.owner.clone(),
            owner: self.owner,
            owner_watches: false,
            seats: seats.collect(),
            kicked: IndexSet::new(),
            points: ByPlayer::default(),
            preset: self.preset,
            round: None,
            tournament: None,
            unwritten_tournaments: Vec::new(),
            last_tournament_missed: false,
            missed_at: None,
            past_rounds: Vec::new(),
            generated_names: ByPlayer::default(),
            renamed: IndexSet::new(),
            last_event_at: now,
            last_used_at: now,
        }
    }
}

fn first_seats(preset: &Preset) -> impl Iterator<Item = (&PlayerId, SeatKind)> {
    let racers = preset.racers.iter().map(|(id, kind)| (id, kind.clone()));
    let ghosts = preset.ghosts.iter().map(|(id, ghost)| (id, SeatKind::Ghost { of: ghost.of.clone() }));
    let computers = preset.computers.iter().map(|(id, computer)| (id, SeatKind::Computer(computer.pace)));
    racers.chain(ghosts).chain(computers.take(LANES.saturating_sub(preset.racers.len() + preset.ghosts.len())))
}

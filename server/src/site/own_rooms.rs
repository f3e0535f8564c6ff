//! The rooms that a player has for one puzzle: a daily, a challenge, or a round that is carried on alone.
//!
//! Their codes are derived from the player and a topic, so asking twice finds the same room with no index to keep. When
//! a room no longer holds the puzzle, or was given up, carrying on opens the topic's next one.

use binrace_game::records::{PlayerId, RoomCode, SecretHash};
use binrace_game::{Opening, Reason, Room};
use binrace_protocol::{Attempt, Status};
use binrace_puzzle::Grid;

use super::{Site, SiteResult};

/// Finding a topic's latest room reads all of them.
const MOST_PER_TOPIC: usize = 20;

pub(super) struct OwnRoom {
    pub code: RoomCode,
    /// Its place among the topic's rooms, from 0.
    number: usize,
    status: Status,
    round_id: Option<String>,
    /// Of the puzzle in play, or else of the one that is waiting.
    givens: Option<Grid>,
}

impl OwnRoom {
    fn of(room: &Room, number: usize) -> Self {
        let record = room.record();
        let round = record.round.as_ref();
        let run = round.zip(record.owner.as_ref()).and_then(|(round, owner)| round.runs.get(owner));
        let puzzle = round.map(|round| &round.puzzle).or(record.preset.as_ref().map(|preset| &preset.puzzle));
        Self {
            code: record.code.clone(),
            number,
            status: run.map_or(Status::Waiting, |run| run.end.map_or(Status::Racing, Status::from)),
            round_id: round.map(|round| round.id.to_string()),
            givens: puzzle.map(|puzzle| puzzle.givens().clone()),
        }
    }

    /// Whether opening it leads to this puzzle, unsolved and still playable, or solved.
    fn holds(&self, givens: &Grid) -> bool {
        self.givens.as_ref() == Some(givens) && !matches!(self.status, Status::GaveUp | Status::TimedOut)
    }
}

impl Site {
    pub(super) async fn latest_own_room(&self, player: &PlayerId, topic: &str) -> SiteResult<Option<OwnRoom>> {
        let (secret, mut latest) = (self.secret().await?, None);
        for number in 0..MOST_PER_TOPIC {
            let code = own_code(&secret, player, topic, number);
            let Some(room) = self.rooms.inspect(&code, move |room| OwnRoom::of(room, number)).await? else { break };
            latest = Some(room);
        }
        Ok(latest)
    }

    /// Only a topic's first room can be ranked.
    pub(super) async fn attempt(&self, player: &PlayerId, topic: &str, can_rank: bool) -> SiteResult<Attempt> {
        let (status, round_id, number) = match self.latest_own_room(player, topic).await? {
            Some(room) => (room.status, room.round_id, room.number),
            None => (Status::Waiting, None, 0),
        };
        Ok(Attempt::builder().status(status).round_id(round_id).ranked(can_rank && number == 0).build())
    }

    /// The topic's latest room. `opening` is awaited only if it has none.
    pub(super) async fn own_room(
        &self,
        player: &PlayerId,
        topic: &str,
        opening: impl Future<Output = SiteResult<Opening>>,
    ) -> SiteResult<RoomCode> {
        let code = match self.latest_own_room(player, topic).await? {
            Some(room) => room.code,
            None => self.open_own_room(player, topic, 0, opening.await?).await?,
        };
        self.remember_room(player, &code).await?;
        Ok(code)
    }

    /// The topic's latest room if it still holds the puzzle with these givens, and otherwise a new one.
    pub(super) async fn own_room_holding(
        &self,
        player: &PlayerId,
        topic: &str,
        givens: &Grid,
        opening: Opening,
    ) -> SiteResult<RoomCode> {
        let code = match self.latest_own_room(player, topic).await? {
            Some(room) if room.holds(givens) => room.code,
            spent => self.open_own_room(player, topic, spent.map_or(0, |room| room.number + 1), opening).await?,
        };
        self.remember_room(player, &code).await?;
        Ok(code)
    }

    async fn open_own_room(
        &self,
        player: &PlayerId,
        topic: &str,
        number: usize,
        opening: Opening,
    ) -> SiteResult<RoomCode> {
        if number >= MOST_PER_TOPIC {
            return Err(Reason::StartedTooOften { most: MOST_PER_TOPIC }.into());
        }
        let code = own_code(&self.secret().await?, player, topic, number);
        self.rooms.create(&code, opening).await?;
        Ok(code)
    }

    /// It keeps others from deriving a player's codes. It is not cached, so that all nodes agree on it even after the
    /// store has been emptied or restored.
    async fn secret(&self) -> SiteResult<String> {
        const KEY: &str = "site-secret";
        match self.store().documents(&[KEY.to_owned()]).await?.pop().flatten() {
            Some(secret) => Ok(secret),
            None => Ok(self.store().put_document_once(KEY, &SecretHash::draw().0, None).await?),
        }
    }
}

fn own_code(secret: &str, player: &PlayerId, topic: &str, number: usize) -> RoomCode {
    // The first has no number, because rooms that are already stored were derived without one.
    let topic = if number == 0 { topic.to_owned() } else { format!("{topic} {number}") };
    RoomCode::derived(&[secret, player.as_str(), &topic])
}

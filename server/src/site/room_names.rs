//! The names that a room shows instead of its players' own, for lists that are made outside the room.

use std::collections::HashMap;

use binrace_game::Room;
use binrace_game::records::{Naming, PlayerId, RoomCode};

use super::{Site, SiteResult};
use crate::rooms::{no_such_room, seat_names};

impl Site {
    /// Leaves out those who go by their own name there.
    pub(super) async fn names_by_room(
        &self,
        code: &RoomCode,
        players: Vec<PlayerId>,
    ) -> SiteResult<HashMap<PlayerId, String>> {
        let read = move |room: &Room| {
            let record = room.record();
            let generated = players.iter().filter(|_| record.settings.names == Naming::Generated);
            let generated = generated.map(|player| (player.clone(), record.generated_name(player).into_owned()));
            let renamed = players.iter().filter(|player| record.renamed.contains(*player)).cloned();
            (HashMap::from_iter(generated), Vec::from_iter(renamed))
        };
        let (mut names, renamed) = self.rooms.inspect(code, read).await?.ok_or_else(no_such_room)?;
        let given =
            seat_names(self.store(), &Vec::from_iter(renamed.iter().map(|player| (player, code.as_str())))).await?;
        names.extend(renamed.into_iter().zip(given).filter_map(|(player, name)| Some((player, name?))));
        Ok(names)
    }
}

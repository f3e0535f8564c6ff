//! The names that a room gives its seats while `names` is `generated`.

use std::borrow::Cow;

use crate::generated_names::seat_name;
use crate::records::{Event, Naming, PlayerId, RoomRecord};

/// In a larger room, two seats may get the same name.
const MOST_COMPARED: usize = 1000;
const MOST_DRAWS: u32 = 16;

impl RoomRecord {
    pub fn generated_name(&self, player: &PlayerId) -> Cow<'_, str> {
        self.generated_names.get(player).map_or_else(|| seat_name(player, 0).into(), Into::into)
    }

    /// After the event has been applied to the rest of the record.
    pub(super) fn draw_names(&mut self, event: &Event) {
        let is_generated = self.settings.names == Naming::Generated;
        match event {
            Event::Seated { player, kind } if is_generated && !kind.is_scripted() => self.draw_name(player),
            Event::Configured(_) if is_generated => {
                let seated = self.seats.iter().filter(|(_, seat)| !seat.kind.is_scripted()).map(|(player, _)| player);
                seated.cloned().collect::<Vec<_>>().iter().for_each(|player| self.draw_name(player));
            }
            // Whoever has played keeps their name, since earlier rounds show it.
            Event::Unseated { player } | Event::Erased { player } if !self.points.contains_key(player) => {
                self.generated_names.swap_remove(player);
            }
            Event::Dealt(_) => {
                self.generated_names
                    .retain(|player, _| self.seats.contains_key(player) || self.points.contains_key(player));
            }
            _ => {}
        }
    }

    fn draw_name(&mut self, player: &PlayerId) {
        if self.generated_names.contains_key(player) {
            return;
        }
        let taken = &self.generated_names;
        let is_free = |name: &String| taken.len() > MOST_COMPARED || taken.values().all(|other| other != name);
        let name = (0..MOST_DRAWS).map(|draw| seat_name(player, draw)).find(is_free);
        self.generated_names.extend(name.map(|name| (player.clone(), name)));
    }
}

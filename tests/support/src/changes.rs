//! The client's side of `changes: true`, written from docs/protocol.md.

use std::collections::HashMap;

use super::{Read, Value, json};

/// The last `state` with the counts since, and its seats' grids.
#[derive(Default)]
pub struct Held {
    pub state: Value,
    grids: HashMap<String, Value>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn index(value: &Value) -> usize {
    value.int() as usize
}

impl Held {
    /// Turns `changes` into the message that it stands for. Any other is noted, and comes back as it is.
    pub fn expand(&mut self, message: Value) -> Value {
        match message["type"].text() {
            "changes" => return self.apply(&message),
            "state" => self.state = message.clone(),
            "grids" => self.grids.extend(message["grids"].as_object().unwrap().clone()),
            "progress" => {
                for seat in self.state["players"].as_array_mut().unwrap() {
                    if let Some(count) = message["filled"].get(seat["id"].text()) {
                        seat["filled"] = count.clone();
                    }
                }
            }
            _ => {}
        }
        message
    }

    fn apply(&mut self, changes: &Value) -> Value {
        if changes.get("cells").is_some() {
            let grids: serde_json::Map<_, _> = list(&changes["cells"]).iter().map(|cells| self.grid(cells)).collect();
            return json!({"type": "grids", "grids": grids});
        }
        for (path, value) in changes["set"].as_object().into_iter().flatten() {
            match self.parent_of(path) {
                (Value::Array(items), last) => items[last.parse::<usize>().unwrap()] = value.clone(),
                (object, last) => object[last] = value.clone(),
            }
        }
        for path in list(&changes["unset"]) {
            let (object, last) = self.parent_of(path.text());
            object.as_object_mut().unwrap().remove(last).unwrap();
        }
        let seats = &mut self.state["players"];
        if let Some(order) = changes["order"].as_array() {
            *seats =
                order.iter().map(|seat| if seat.is_object() { seat } else { &seats[index(seat)] }.clone()).collect();
        }
        for (field, column) in changes["seats"].as_object().into_iter().flatten() {
            list(column).chunks(2).for_each(|pair| seats[index(&pair[0])][field] = pair[1].clone());
        }
        let mut filled = json!({});
        for pair in list(&changes["filled"]).chunks(2) {
            let seat = &mut seats[index(&pair[0])];
            seat["filled"] = pair[1].clone();
            filled[seat["id"].text()] = pair[1].clone();
        }
        let is_progress = changes.as_object().unwrap().keys().eq(["filled", "type"]);
        if is_progress { json!({"type": "progress", "filled": filled}) } else { self.state.clone() }
    }

    fn parent_of<'a>(&mut self, path: &'a str) -> (&mut Value, &'a str) {
        match path.rsplit_once('/') {
            Some((parent, last)) => (self.state.pointer_mut(&format!("/{parent}")).unwrap(), last),
            None => (&mut self.state, path),
        }
    }

    fn grid(&mut self, cells: &Value) -> (String, Value) {
        let id = self.state["players"][index(&cells[0])]["id"].text().to_owned();
        let grid = self.grids.get_mut(&id).unwrap();
        let width = grid[0].text().len();
        for pair in list(cells)[1..].chunks(2) {
            let (row, col) = (index(&pair[0]) / width, index(&pair[0]) % width);
            let Value::String(row) = &mut grid[row] else { panic!("a row is text") };
            row.replace_range(col..=col, pair[1].text());
        }
        (id, grid.clone())
    }
}

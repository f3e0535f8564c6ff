//! Holds the client's types and the JSON Schema to the Rust types. `BINRACE_REGENERATE=1` rewrites them.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use ts_rs::{Config, TS, TypeVisitor};

use crate::*;

/// Calls `$method::<T>()` for each type that is a whole message or body.
macro_rules! for_each_body {
    ($target:ident.$method:ident) => {
        for_each_body!($target.$method: ClientMessage, ServerMessage, Failure, SiteInfo, SignUp, Identity, Rename,
            Recovery, Me, Profile, NewRoom, RoomCodes, OwnRoom, RoomList, DailyChoice, DailyRoom, DailyHistory,
            Worksheet, WorksheetChoice, NewLeague, LeagueList, LeagueChange, LeagueSummary, League,
            RoundList, EntrantList, TournamentList, BoardPage, Replay, Review, Challenge, Attempt, QuickChoice, NewReport, Anonymity, Stats, Comparison)
    };
    ($target:ident.$method:ident: $($body:ty),+) => {
        $(let _ = $target.$method::<$body>();)+
    };
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn assert_current(path: &str, wanted: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    if std::env::var_os("BINRACE_REGENERATE").is_some() {
        std::fs::write(&file, wanted).unwrap();
    }
    let found = std::fs::read_to_string(&file).unwrap_or_default();
    assert!(found == wanted, "{path} is out of date: run `BINRACE_REGENERATE=1 cargo test -p binrace-protocol`");
}

#[test]
fn the_clients_types_are_current() {
    let mut declarations = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    for_each_body!(declarations.visit);
    let body = declarations.by_name.into_values().collect::<Vec<_>>().join("\n");
    let lines: String = body.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    assert_current("client/types/protocol.d.ts", &format!("// Generated from protocol/src. Do not edit.\n\n{lines}"));
}

/// Formats such as `uint8` are not in the standard, and a strict validator rejects them.
fn drop_number_format(schema: &mut Schema) {
    let format = schema.get("format").and_then(|format| format.as_str()).unwrap_or_default();
    if ["int", "uint", "float", "double"].iter().any(|kind| format.starts_with(kind)) {
        schema.remove("format");
    }
}

#[test]
fn the_json_schema_is_current() {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(drop_number_format));
    let mut generator = settings.into_generator();
    for_each_body!(generator.subschema_for);
    let schema = serde_json::json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "binrace protocol",
        "$defs": generator.take_definitions(true),
    });
    assert_current("docs/protocol.schema.json", &format!("{schema:#}\n"));
}

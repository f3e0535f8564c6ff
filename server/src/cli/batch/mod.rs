//! What `generate`, `solve` and `convert` share: puzzles in, work on every core, and answers out in order.

mod input;
mod ordered;
mod output;

use std::io::Write;
use std::process::ExitCode;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use input::InputFlags;
pub use ordered::{Batch, ThreadFlags};
pub use output::Extent;
use output::Output;

/// Batches of about this many cells are long enough to hide the hand-over, and short enough to stream.
pub const CELLS_PER_BATCH: usize = 4000;

/// What there is to print for one puzzle.
pub struct Answer {
    pub text: String,
    /// For standard error.
    pub remark: Option<String>,
    /// Whether it makes the exit status 1.
    pub flawed: bool,
}

impl From<String> for Answer {
    fn from(text: String) -> Answer {
        Answer { text, remark: None, flawed: false }
    }
}

/// A flag that takes one of these values. Their names are listed in `--help`, and in the error for any other.
pub fn one_of<T>(values: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(|name| name.parse())
}

/// Prints the error, and gives status 2.
pub fn refuse(error: impl std::fmt::Display) -> ExitCode {
    // With standard error closed, the status is all that can be said.
    let _ = writeln!(std::io::stderr(), "error: {error}");
    ExitCode::from(2)
}

/// Answers each item and prints the answers in order, up to the first error.
pub fn run<T: Send + 'static>(
    batches: impl Iterator<Item = Batch<Result<T, String>>> + Send + 'static,
    threads: &ThreadFlags,
    extent: Extent,
    separator: &'static str,
    answer: impl Fn(T) -> Result<Answer, String> + Send + Sync + 'static,
) -> ExitCode {
    let mut output = Output::new(extent, separator);
    let mut answers = match ordered::map(batches, threads, move |item| item.and_then(&answer)) {
        Ok(answers) => answers,
        Err(error) => return refuse(format!("cannot start a thread: {error}. Try a lower --threads")),
    };
    let mut flawed = false;
    let failure = loop {
        let batch = match answers.next_batch(|| output.show_progress()) {
            Ok(Some(batch)) => batch,
            Ok(None) => break None,
            Err(lost) => break Some(lost.to_string()),
        };
        let mut failure = None;
        let good = batch.items.into_iter().map_while(|item| item.map_err(|error| failure = Some(error)).ok());
        let good: Vec<Answer> = good.collect();
        flawed |= good.iter().any(|answer| answer.flawed);
        match output.print(&good, batch.reached) {
            Ok(()) if failure.is_some() => break failure,
            Ok(()) => {}
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => break None,
            Err(error) => break Some(format!("cannot write the output: {error}")),
        }
    };
    drop(output);
    failure.map_or(ExitCode::from(u8::from(flawed)), refuse)
}

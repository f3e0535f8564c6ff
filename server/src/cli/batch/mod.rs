//! What the puzzle commands share: puzzles in, work on every core, and answers out in order.

mod flags;
mod input;
mod ordered;
mod output;

use std::io::Write;
use std::process::ExitCode;

pub use flags::{VariantFlag, one_of};
pub use input::{Input, InputFlags, Source};
pub use ordered::{Batch, CELLS_PER_BATCH, ThreadFlags};
use output::Output;
pub use output::{Answer, Extent};

/// Prints the error, and gives status 2: the command could not do its work.
pub fn refuse(error: impl std::fmt::Display) -> ExitCode {
    exit_with(2, error)
}

/// Prints the reason, and gives status 1: the command did its work, and the answer is no.
pub fn reject(reason: impl std::fmt::Display) -> ExitCode {
    exit_with(1, reason)
}

fn exit_with(status: u8, error: impl std::fmt::Display) -> ExitCode {
    // If standard error is closed, the status still tells.
    let _ = writeln!(std::io::stderr(), "error: {error}");
    ExitCode::from(status)
}

/// Prints a command's only answer.
pub fn print(answer: Answer) -> ExitCode {
    match Output::new(Extent::Puzzles(1), "").print(&[answer], 1) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            refuse(format!("cannot write the output: {error}"))
        }
        _ => ExitCode::SUCCESS,
    }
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
    let mut answers = match start(batches, threads, answer) {
        Ok(answers) => answers,
        Err(error) => return refuse(error),
    };
    let mut failed = false;
    let failure = loop {
        let batch = match answers.next_batch(|| output.show_progress()) {
            Ok(Some(batch)) => batch,
            Ok(None) => break None,
            Err(lost) => break Some(lost.to_string()),
        };
        let mut failure = None;
        let good = batch.items.into_iter().map_while(|item| item.map_err(|error| failure = Some(error)).ok());
        let good: Vec<Answer> = good.collect();
        failed |= good.iter().any(|answer| answer.failed);
        match output.print(&good, batch.reached) {
            Ok(()) if failure.is_some() => break failure,
            Ok(()) => {}
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => break None,
            Err(error) => break Some(format!("cannot write the output: {error}")),
        }
    };
    drop(output);
    failure.map_or(ExitCode::from(u8::from(failed)), refuse)
}

/// Works on each item and gives the results in order, or the first error. It stops reading once it has over `most`.
pub fn collect<T: Send + 'static, R: Send + 'static>(
    batches: impl Iterator<Item = Batch<Result<T, String>>> + Send + 'static,
    threads: &ThreadFlags,
    most: usize,
    work: impl Fn(T) -> Result<R, String> + Send + Sync + 'static,
) -> Result<Vec<R>, String> {
    let (mut results, mut all) = (start(batches, threads, work)?, Vec::new());
    while all.len() <= most
        && let Some(batch) = results.next_batch(|| ()).map_err(|lost| lost.to_string())?
    {
        all.extend(batch.items.into_iter().collect::<Result<Vec<_>, _>>()?);
    }
    Ok(all)
}

fn start<T: Send + 'static, R: Send + 'static>(
    batches: impl Iterator<Item = Batch<Result<T, String>>> + Send + 'static,
    threads: &ThreadFlags,
    work: impl Fn(T) -> Result<R, String> + Send + Sync + 'static,
) -> Result<ordered::Ordered<Result<R, String>>, String> {
    let started = ordered::map(batches, threads, move |item| item.and_then(&work));
    started.map_err(|error| format!("cannot start a thread: {error}. Try a lower --threads"))
}

//! `binrace convert`: writes puzzles again in another form, without judging them.

use std::process::ExitCode;

use binrace_puzzle::{Entry, Format};

use super::batch::{self, Batch, InputFlags, ThreadFlags, one_of};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputFlags,

    /// The form to write: dimacs is for a SAT solver, and singular for a Gröbner basis
    #[arg(long, ignore_case = true, value_parser = one_of(Format::ALL, Format::name))]
    format: Format,

    #[command(flatten)]
    threads: ThreadFlags,
}

pub fn run(args: Args) -> ExitCode {
    let input = match args.input.open() {
        Ok(input) => input,
        Err(error) => return batch::refuse(error),
    };
    let (name, extent, format) = (input.name.clone(), input.extent, args.format);
    let write = move |entry: Entry| {
        let text = format.write(&entry.draft, entry.symbols);
        text.map(Into::into).map_err(|error| format!("{name}: line {}: {error}", entry.line))
    };
    if let Some(separator) = format.separator() {
        return batch::run(input, &args.threads, extent, separator, write);
    }

    // Nothing is written before it is known that there is only one: a solver would take it for the whole file.
    let name = input.name.clone();
    let mut items: Vec<_> = input.flat_map(|batch| batch.items).take(2).collect();
    if let Some(second) = items.split_off(items.len().min(1)).pop() {
        let too_many =
            |line| format!("{name}: line {line}: a second puzzle starts here, but a {format} file holds one");
        return batch::refuse(second.map_or_else(|error| error, |entry| too_many(entry.line)));
    }
    batch::run(std::iter::once(Batch { items, reached: 0 }), &args.threads, extent, "", write)
}

//! `binrace convert`: writes puzzles again in another form, and judges them only for a worksheet's answers.

use std::process::ExitCode;

use binrace_puzzle::Entry;

use super::batch::{self, Answer, InputFlags, ThreadFlags};
use super::solve::judge;
use super::worksheet::{self, Form, PageFlag};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputFlags,

    /// The form to write: dimacs is for a SAT solver, singular for a Gröbner basis, qubo for an annealer, and html to print
    #[arg(long, ignore_case = true, value_parser = Form::parser())]
    format: Form,

    #[command(flatten)]
    page: PageFlag,

    #[command(flatten)]
    threads: ThreadFlags,
}

pub fn run(args: Args) -> ExitCode {
    if let Err(status) = args.page.check(args.format) {
        return status;
    }
    let input = match args.input.open() {
        Ok(input) => input,
        Err(error) => return batch::refuse(error),
    };
    let (name, extent) = (input.name.clone(), input.extent);
    let Form::Each(format) = args.format else {
        let solve = move |Entry { draft, line, .. }| {
            judge(&draft).map_err(|failure| format!("{name}: the puzzle at line {line} has {}", failure.note))
        };
        return worksheet::print(batch::collect(input, &args.threads, worksheet::MOST_PUZZLES, solve), &args.page);
    };
    let write = move |entry: Entry| {
        let written = Answer::written(format, &entry.draft, entry.symbols);
        written.map_err(|error| format!("{name}: line {}: {error}", entry.line))
    };
    match format.separator() {
        Some(separator) => batch::run(input, &args.threads, extent, separator, write),
        // Nothing is written before it is known to be the only puzzle: a solver would take it for the whole file.
        None => {
            input.only(&format!("a {format} file holds one")).and_then(write).map_or_else(batch::refuse, batch::print)
        }
    }
}

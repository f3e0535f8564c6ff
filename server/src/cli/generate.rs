//! `binrace generate`: makes puzzles, each from the seed and its own number, so that threads change nothing.

use std::process::ExitCode;

use binrace_puzzle::{Difficulty, MAX_SIDE, MIN_SIDE, Recipe, Symbols, Technique, Variant};

use super::batch::{self, Answer, Batch, CELLS_PER_BATCH, Extent, ThreadFlags, one_of};
use super::worksheet::{self, Form, PageFlag};

#[derive(clap::Args)]
pub struct Args {
    /// The side of a square, or a rectangle such as 30x40. Each side is 4 to 40
    #[arg(long, value_name = "N|WIDTHxHEIGHT", default_value = "10", value_parser = parse_size)]
    size: (u32, u32),

    /// What it takes to solve [default: easy up to 6x6, medium up to 9x9, expert at 14x14, otherwise hard]
    #[arg(long, ignore_case = true, value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,

    /// Makes drills: puzzles whose hardest step is this one, and that need it at least three times
    #[arg(long, ignore_case = true, value_parser = one_of(Technique::ALL, Technique::name))]
    technique: Option<Technique>,

    /// Lines are unique in classic, and may be alike in the others
    #[arg(long, ignore_case = true, default_value_if("technique", "sign", "signs"))]
    #[arg(default_value = "classic", value_parser = one_of(Variant::ALL, Variant::name))]
    variant: Variant,

    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Gives the same puzzles on every machine [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    threads: ThreadFlags,

    /// The form to write them in: html is a worksheet to print, with the answers
    #[arg(long, ignore_case = true, default_value = "text", value_parser = Form::parser())]
    format: Form,

    #[command(flatten)]
    page: PageFlag,
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    sides.ok_or_else(|| format!("a size is a side from {MIN_SIDE} to {MAX_SIDE}, such as 10, or two, such as 30x40"))
}

pub fn run(args: Args) -> ExitCode {
    let Args { size: (width, height), count, format, .. } = args;
    let recipe = match args.technique {
        Some(technique) => Recipe::drill(width, height, args.variant, args.difficulty, technique),
        None => Recipe::new(width, height, args.variant, args.difficulty),
    };
    let recipe = match recipe {
        Ok(recipe) => recipe,
        Err(error) => return batch::refuse(error),
    };
    if let Err(status) = args.page.check(format) {
        return status;
    }
    match format {
        Form::Each(format) if count > 1 && format.separator().is_none() => {
            return batch::refuse(format!("a {format} file holds one puzzle, so --count must be 1"));
        }
        Form::Worksheet if count > worksheet::MOST_PUZZLES as u64 => return batch::refuse(worksheet::too_many()),
        _ => {}
    }
    let run_seed: [u8; 24] = args.seed.map_or_else(rand::random, |seed| {
        let mut bytes = [0; 24];
        bytes[..8].copy_from_slice(&seed.to_le_bytes());
        bytes
    });

    let per_batch = CELLS_PER_BATCH.div_ceil((width * height) as usize);
    let batches = (0..count).step_by(per_batch).map(move |first| {
        let reached = count.min(first.saturating_add(per_batch as u64));
        Batch { items: (first..reached).map(Ok).collect(), reached }
    });
    let generate = move |number: u64| {
        let mut seed = [0; 32];
        seed[..24].copy_from_slice(&run_seed);
        seed[24..].copy_from_slice(&number.to_le_bytes());
        recipe.generate(seed)
    };
    let Form::Each(format) = format else {
        let puzzles =
            batch::collect(batches, &args.threads, worksheet::MOST_PUZZLES, move |number| Ok(generate(number)));
        return worksheet::print(puzzles, &args.page);
    };
    batch::run(batches, &args.threads, Extent::Puzzles(count), format.separator().unwrap_or(""), move |number| {
        Answer::written(format, generate(number).draft(), Symbols::default()).map_err(|error| error.to_string())
    })
}

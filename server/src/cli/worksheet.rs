//! `--format html`: puzzles as one file to print. The site's page prints the same sheets, with the same style sheet.

use std::fmt::Write;
use std::process::ExitCode;

use binrace_puzzle::{Format, Puzzle};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::batch;
use crate::picture;

/// They are all held until the answers are written.
pub const MOST_PUZZLES: usize = 1000;
const HTML: &str = "html";

#[derive(clap::Args)]
pub struct PageFlag {
    /// For html: how many puzzles share a page [default: 6 up to 10x10, 4 up to 14x14, 2 up to 20x20, otherwise 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=6))]
    per_page: Option<u8>,
}

/// What `--format` names.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Each(Format),
    Worksheet,
}

impl Form {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let names = Format::ALL.iter().map(|format| format.name()).chain([HTML]);
        PossibleValuesParser::new(names).map(|name| name.parse().map_or(Self::Worksheet, Self::Each))
    }
}

impl PageFlag {
    /// `Err` with the command's status if the flag does not go with the form.
    pub fn check(&self, form: Form) -> Result<(), ExitCode> {
        match self.per_page {
            Some(_) if form != Form::Worksheet => Err(batch::refuse("--per-page is for --format html")),
            _ => Ok(()),
        }
    }
}

pub fn too_many() -> String {
    format!("a worksheet holds 1 to {MOST_PUZZLES} puzzles")
}

pub fn print(puzzles: Result<Vec<Puzzle>, String>, flag: &PageFlag) -> ExitCode {
    match puzzles {
        Ok(puzzles) if (1..=MOST_PUZZLES).contains(&puzzles.len()) => {
            batch::print(html(&puzzles, flag.per_page).into())
        }
        Ok(_) => batch::refuse(too_many()),
        Err(error) => batch::refuse(error),
    }
}

fn rules(puzzle: &Puzzle) -> Vec<&'static str> {
    let balance = match puzzle.givens().width() % 2 {
        0 => "Each row and each column has as many 0s as 1s.",
        _ => "Each row and each column has one more 1 than it has 0s.",
    };
    let unique = puzzle.unique_lines().then_some("No two rows are the same, and no two columns.");
    let signs = (!puzzle.signs().is_empty()).then_some("Cells with = between them are the same. Cells with × differ.");
    let always =
        ["Fill each empty cell with a 0 or a 1.", "Never put three of the same next to each other, across or down."];
    always.into_iter().chain([balance]).chain(unique).chain(signs).collect()
}

fn usual_per_page(puzzle: &Puzzle) -> usize {
    match puzzle.givens().width().max(puzzle.givens().height()) {
        ..=10 => 6,
        11..=14 => 4,
        15..=20 => 2,
        _ => 1,
    }
}

fn html(puzzles: &[Puzzle], per_page: Option<u8>) -> String {
    let style = binrace_client::file("styles/worksheet.css").expect("the client has this style sheet");
    let mut html = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Binary puzzles</title>\n<style>{}</style>\n",
        String::from_utf8_lossy(&style.bytes).trim_end()
    );
    let numbered: Vec<(usize, &Puzzle)> = (1..).zip(puzzles).collect();
    let per_page = |puzzle| per_page.map_or(usual_per_page(puzzle), usize::from);
    // Each page states its rules, so puzzles with other rules begin a new one.
    for alike in numbered.chunk_by(|(_, a), (_, b)| rules(a) == rules(b) && per_page(a) == per_page(b)) {
        let (first, most) = (alike[0].1, per_page(alike[0].1).min(alike.len()));
        let rules: String = rules(first).iter().map(|rule| format!("<li>{rule}</li>")).collect();
        for page in alike.chunks(most) {
            let figures: String = page.iter().map(puzzle_figure).collect();
            let _ = write!(
                html,
                "<section class=\"sheet\">\n<header><h2>Binary puzzles</h2><p>Name</p></header>\n<ul>{rules}</ul>\n\
                 <div class=\"puzzles of-{most}\">\n{figures}</div>\n</section>\n"
            );
        }
    }
    let answers: String = numbered.iter().map(answer_figure).collect();
    html + &format!(
        "<section class=\"sheet answers\">\n<h2>Answers</h2>\n<div>\n{answers}</div>\n</section>\n</html>\n"
    )
}

fn puzzle_figure(&(number, puzzle): &(usize, &Puzzle)) -> String {
    let (width, height, grade) = (puzzle.givens().width(), puzzle.givens().height(), puzzle.grade());
    format!(
        "<figure><figcaption><b>{number}</b> {width}×{height} {grade}</figcaption>{}</figure>\n",
        picture::of_puzzle(puzzle)
    )
}

fn answer_figure(&(number, puzzle): &(usize, &Puzzle)) -> String {
    let (columns, picture) = (puzzle.givens().width(), picture::of_solution(puzzle));
    format!("<figure style=\"--columns: {columns}\"><figcaption><b>{number}</b></figcaption>{picture}</figure>\n")
}

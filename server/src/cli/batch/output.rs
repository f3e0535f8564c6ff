//! Standard output, and a progress bar beside it when the work is long and someone is watching.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Answer;

/// Work that is done sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);

/// How much work there is in all.
#[derive(Clone, Copy)]
pub enum Extent {
    Puzzles(u64),
    Bytes(u64),
    Unknown,
}

pub struct Output {
    separator: &'static str,
    printed: u64,
    extent: Extent,
    bar: ProgressBar,
    /// When the bar is to appear, until it has. Never, if standard error is no terminal.
    bar_due: Option<Instant>,
    shares_terminal: bool,
}

impl Output {
    pub fn new(extent: Extent, separator: &'static str) -> Output {
        let (length, template) = match extent {
            Extent::Puzzles(count) => (Some(count), "{wide_bar} {human_pos}/{human_len} puzzles, {eta} left"),
            Extent::Bytes(size) => (Some(size), "{wide_bar} {bytes}/{total_bytes}, {eta} left"),
            Extent::Unknown => (None, "{spinner} {human_pos} puzzles in {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        // A bar would be drawn over a puzzle that is being typed in.
        let typed = matches!(extent, Extent::Unknown) && io::stdin().is_terminal();
        Output {
            separator,
            printed: 0,
            extent,
            bar: ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style),
            bar_due: (io::stderr().is_terminal() && !typed).then(|| Instant::now() + BAR_DELAY),
            shares_terminal: io::stdout().is_terminal(),
        }
    }

    pub fn show_progress(&mut self) {
        if self.bar_due.take_if(|due| *due <= Instant::now()).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.tick();
    }

    pub fn print(&mut self, answers: &[Answer], reached: u64) -> io::Result<()> {
        let mut text = String::new();
        for answer in answers {
            text.extend([if self.printed == 0 { "" } else { self.separator }, &answer.text]);
            self.printed += 1;
        }
        let write = || io::stdout().lock().write_all(text.as_bytes());
        if self.shares_terminal { self.bar.suspend(write) } else { write() }?;
        for remark in answers.iter().filter_map(|answer| answer.remark.as_ref()) {
            // The same words are in the output, so a closed standard error loses nothing.
            let _ = self.bar.suspend(|| writeln!(io::stderr(), "{remark}"));
        }
        self.bar.set_position(if matches!(self.extent, Extent::Unknown) { self.printed } else { reached });
        self.show_progress();
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

//! Reads puzzles from a file or standard input, a batch at a time.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use binrace_puzzle::{Entry, Reader, Variant};

use super::{Batch, CELLS_PER_BATCH, Extent, one_of};

const READ_BYTES: usize = 64 * 1024;

#[derive(clap::Args)]
pub struct InputFlags {
    /// A file of one puzzle or many, or - for standard input
    file: PathBuf,

    /// The rules for puzzles that do not state their own, as JSON and Unruly IDs do [default: classic, or signs if it has any]
    #[arg(long, ignore_case = true, value_parser = one_of(Variant::ALL, Variant::name))]
    variant: Option<Variant>,
}

pub struct Input {
    pub name: String,
    pub extent: Extent,
    source: Box<dyn Read + Send>,
    reader: Reader,
    buffer: Vec<u8>,
    bytes_read: u64,
    at_end: bool,
}

impl InputFlags {
    pub fn open(&self) -> Result<Input, String> {
        let (name, source, extent): (_, Box<dyn Read + Send>, _) = if self.file.as_os_str() == "-" {
            ("standard input".to_owned(), Box::new(io::stdin()), Extent::Unknown)
        } else {
            let name = self.file.display().to_string().replace(char::is_control, "\u{fffd}");
            let file = File::open(&self.file).map_err(|error| format!("cannot open {name}: {error}"))?;
            let size = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
            (name, Box::new(file), size.map_or(Extent::Unknown, Extent::Bytes))
        };
        let (reader, buffer) = (Reader::new(self.variant), vec![0; READ_BYTES]);
        Ok(Input { name, extent, source, reader, buffer, bytes_read: 0, at_end: false })
    }
}

impl Iterator for Input {
    type Item = Batch<Result<Entry, String>>;

    /// Waits for input only while it has no puzzle to give, so that a pipe is answered as it is fed.
    fn next(&mut self) -> Option<Self::Item> {
        let (mut items, mut cells) = (Vec::new(), 0);
        while cells < CELLS_PER_BATCH {
            match self.reader.next_entry() {
                Some(Ok(entry)) => {
                    let grid = entry.draft.givens();
                    cells += usize::from(grid.width()) * usize::from(grid.height());
                    items.push(Ok(entry));
                }
                Some(Err(error)) => {
                    self.at_end = true;
                    items.push(Err(format!("{}: {error}", self.name)));
                }
                None if self.at_end || !items.is_empty() => break,
                None => {
                    items.extend(self.read_more().err().map(|error| Err(format!("cannot read {}: {error}", self.name))))
                }
            }
        }
        (!items.is_empty()).then_some(Batch { items, reached: self.bytes_read })
    }
}

impl Input {
    fn read_more(&mut self) -> io::Result<()> {
        match self.source.read(&mut self.buffer) {
            Ok(0) => {
                self.at_end = true;
                self.reader.finish();
            }
            Ok(count) => {
                self.bytes_read += count as u64;
                self.reader.feed(&self.buffer[..count]);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.at_end = true;
                return Err(error);
            }
        }
        Ok(())
    }
}

//! Gathers lines into blocks of rows: decides where one puzzle ends, and which stray gaps are inside one.

use super::block::{Block, Size, fillable};
use super::classify::{Kind, classify};
use super::json_scanner::JsonScanner;
use super::marks::{EMPTY, text_of};
use super::row::Row;
use super::sign_list::{self, ListedSign};
use super::spaced::{self, SpacedLines, Spaces};
use super::{Entry, Found, ReadError, ReadErrorKind, drawn};
use crate::text::Symbols;
use crate::{Draft, MAX_SIDE, MIN_SIDE, Variant};

/// More than any one puzzle has, with lines of signs and a spreadsheet's margins. A longer block is read from the top.
const MAX_BLOCK_ROWS: usize = 200;
/// Each pair of neighbours in the largest grid, from both of its ends.
const MAX_LISTED_SIGNS: usize = 4 * 40 * 40;

pub(super) struct Gatherer<K> {
    pub found: Found,
    default_variant: Option<Variant>,
    /// Bounds the trial solutions.
    keep_going: K,
    json: JsonScanner,
    spaced: SpacedLines,
    /// The signs that are listed under the last of `found`.
    signs: Vec<ListedSign>,
    /// The variant that was named for the last of `found`.
    last_variant: Option<Variant>,
    /// The rows since the last gap, with what was said above them.
    open: Block,
    /// The rows before that gap, if they may be only the top of a grid.
    held: Block,
    /// The last title or comment, and whether it is a title.
    note: Option<(Row, bool)>,
    /// A size line, as the first row that it may turn out to be.
    size_as_row: Option<Row>,
    ruler: Option<usize>,
    blocks_read: usize,
}

impl<K: FnMut() -> bool> Gatherer<K> {
    pub fn new(default_variant: Option<Variant>, keep_going: K) -> Self {
        Gatherer {
            found: Found::new(),
            default_variant,
            keep_going,
            json: JsonScanner::default(),
            spaced: SpacedLines::default(),
            signs: Vec::new(),
            last_variant: None,
            open: Block { variant: default_variant, ..Block::default() },
            held: Block::default(),
            note: None,
            size_as_row: None,
            ruler: None,
            blocks_read: 0,
        }
    }

    /// Whether a list of signs under the last puzzle has begun.
    pub fn is_listing_signs(&self) -> bool {
        !self.signs.is_empty() || self.open.rows.last().is_some_and(|row| row.as_sign.is_some())
    }

    pub fn take(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        let row = spaced::as_row(line, text).filter(|_| !self.json.is_open() && self.ruler.is_none());
        if !row.as_ref().is_some_and(|row| self.spaced.continues_with(row)) {
            self.take_spaced()?;
        }
        match row {
            Some(row) => self.spaced.push(row, text),
            None => self.take_line(line, text)?,
        }
        Ok(())
    }

    fn take_spaced(&mut self) -> Result<(), ReadError> {
        match self.spaced.take() {
            Spaces::AreBlanks(rows) => rows.into_iter().try_for_each(|row| self.take_row(row)),
            Spaces::ArePadding(lines) => lines.iter().try_for_each(|(line, text)| self.take_line(*line, text)),
        }
    }

    fn take_line(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        if self.json.wants(text) {
            return self.take_json(line, text);
        }
        let kind = match classify(line, text, self.ruler) {
            Ok(kind) => kind,
            Err(error) => {
                // A whole puzzle above a faulty line still counts.
                let _ends_anyway = self.open.rows.is_empty().then(|| self.read_held());
                return Err(error);
            }
        };
        match kind {
            Kind::Gap => self.close(),
            Kind::Comment(row) => self.take_note(row, false),
            Kind::Title(row) => self.take_note(row, true),
            Kind::Row(row) => self.take_row(row),
            Kind::Size(_, row)
                if self.open.is_short()
                    && row.width() == self.open.width()
                    && (row.sheet || row.first_stray().is_none()) =>
            {
                self.take_row(row)
            }
            Kind::Size(sides, row) => {
                self.flush()?;
                let place = row.place(row.marks.iter().position(|mark| mark.symbol != EMPTY).unwrap_or(0));
                self.open.size = Some(Size { sides: sides.map(|side| side as usize), place });
                self.size_as_row = Some(row);
                Ok(())
            }
            Kind::Variant(variant) => self.flush().map(|()| self.open.variant = Some(variant)),
            Kind::Ruler(columns) => self.flush().map(|()| self.ruler = Some(columns)),
            Kind::Unruly(draft) => self.take_whole(line, draft),
            Kind::RunLengths(givens) => {
                self.flush()?;
                let unique_lines = self.open.variant.is_none_or(Variant::unique_lines);
                self.take_whole(line, Draft { givens, unique_lines, signs: Vec::new() })
            }
        }
    }

    pub fn finish(&mut self) -> Result<(), ReadError> {
        self.take_spaced()?;
        self.json.finish()?;
        self.flush()
    }

    fn take_json(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        self.flush()?;
        self.json.take(line, text, self.open.variant, &mut self.found)?;
        if !self.json.is_open() {
            // What was said above the value does not hold for the next puzzle.
            self.take_open();
        }
        Ok(())
    }

    fn take_whole(&mut self, line: usize, draft: Draft) -> Result<(), ReadError> {
        self.flush()?;
        self.take_open();
        self.blocks_read += 1;
        self.found.push_back(Entry { draft, symbols: Symbols::default(), line });
        Ok(())
    }

    fn take_note(&mut self, row: Row, is_title: bool) -> Result<(), ReadError> {
        if !self.open.rows.is_empty() {
            self.open.neighbours.push(row.clone());
        }
        self.close()?;
        self.note = Some((row, is_title));
        Ok(())
    }

    fn take_row(&mut self, row: Row) -> Result<(), ReadError> {
        if row.as_sign.is_some() {
            let is_no_row = row.first_stray().is_some() || self.open.rows.len() > MAX_BLOCK_ROWS;
            self.open.rows.push(row);
            return if is_no_row { self.close() } else { Ok(()) };
        }
        // Within a list, a line that is no row is a sign gone wrong, and the puzzle must not go out without it.
        if let Some(stray) = row.first_stray().filter(|_| self.is_listing_signs()) {
            self.close()?;
            return Err(row.stray_error(stray));
        }
        self.add_listed_signs()?;
        match self.open.rows.iter().rfind(|row| !may_divide(row)) {
            Some(above) if divides(&row, above) => return self.close(),
            None if !may_divide(&row) => self.open.rows.retain(|above| !divides(above, &row)),
            _ => {}
        }
        if self.open.rows.is_empty() {
            // A lone number that counts the puzzles is a label, as 2 is above the second.
            let number = text_of(&row.marks).parse();
            if number == Ok(self.blocks_read + usize::from(!self.held.rows.is_empty()) + 1) && row.marks.len() < 4 {
                return Ok(());
            }
            self.start_block(&row);
        }
        let empty_above = self.open.rows.iter().rev().take_while(|row| row.is_all(EMPTY)).count();
        if !row.is_all(EMPTY) || empty_above <= MAX_SIDE.into() {
            self.open.rows.push(row);
        }
        let is_whole = |row: &Row| row.width() > MAX_SIDE.into() && !row.sheet && !row.has(&[' ', '=', '×', 'x']);
        if self.open.rows.len() > MAX_BLOCK_ROWS || matches!(&self.open.rows[..], [row] if is_whole(row)) {
            self.read_held()?;
            self.open.read_first(&mut self.found, &mut self.keep_going)?;
            if self.open.rows.is_empty() {
                self.blocks_read += 1;
                self.take_open();
            }
        }
        Ok(())
    }

    fn start_block(&mut self, first: &Row) {
        let touching = self.note.as_ref().filter(|(note, _)| note.line + 1 == first.line);
        self.open.neighbours = touching.map(|(note, _)| note.clone()).into_iter().collect();
        let (Some(size), Some(as_row)) = (self.open.size, self.size_as_row.take()) else { return };
        if size.height_for(first.width()).is_some() {
            return;
        }
        if as_row.width() == first.width() && as_row.first_stray().is_none() && !first.sheet {
            self.open.size = None;
            self.open.rows.push(as_row);
        } else if size.sides == [self.blocks_read + 1; 2] {
            self.open.size = None;
        }
    }

    fn take_open(&mut self) -> Block {
        self.last_variant = self.open.variant;
        std::mem::replace(&mut self.open, Block { variant: self.default_variant, ..Block::default() })
    }

    /// Ends the open rows at a gap, and takes any list of signs off their end.
    fn close(&mut self) -> Result<(), ReadError> {
        let signs = self.open.take_listed_signs();
        self.close_grid()?;
        let Some(first) = signs.first().map(|sign| sign.place) else { return Ok(()) };
        self.read_held()?;
        self.signs.extend(signs);
        match self.found.is_empty() {
            true => Err(first.error("this is a sign, but its grid is not right above it").of_kind(ReadErrorKind::Sign)),
            false if self.signs.len() > MAX_LISTED_SIGNS => Err(first.error("no grid has this many signs")),
            false => Ok(()),
        }
    }

    fn add_listed_signs(&mut self) -> Result<(), ReadError> {
        let Some(entry) = self.found.back_mut().filter(|_| !self.signs.is_empty()) else { return Ok(()) };
        entry.draft.unique_lines &= self.last_variant.is_some();
        entry.draft = sign_list::add_to(&entry.draft, &self.signs, &mut self.keep_going)
            .map_err(|error| error.of_kind(ReadErrorKind::Sign))?;
        self.signs.clear();
        Ok(())
    }

    /// The rows are read now, unless more of their grid may follow.
    fn close_grid(&mut self) -> Result<(), ReadError> {
        if self.open.rows.is_empty() {
            return Ok(());
        }
        let mut block = self.take_open();
        // Fewer rows cannot show which spaces are blanks.
        if block.rows.len() >= MIN_SIDE.into() {
            drawn::drop_padding(&mut block.rows);
        }
        if self.continues_held(&block)? {
            self.held.rows.append(&mut block.rows);
            self.held.neighbours.append(&mut block.neighbours);
            self.held.neighbours.truncate(MAX_BLOCK_ROWS);
        } else {
            self.read_held()?;
            self.held = block;
        }

        let held = &self.held;
        if held.rows.len() > MAX_BLOCK_ROWS {
            self.held.read_first(&mut self.found, &mut self.keep_going)
        } else if held.is_short() || spacing(&held.rows).is_some() && held.size.is_none() {
            Ok(())
        } else {
            self.read_held()
        }
    }

    /// Whether the gap before these rows is inside a grid: one of the parts is no grid alone, or every row has a gap.
    fn continues_held(&self, block: &Block) -> Result<bool, ReadError> {
        let held = &self.held;
        let (Some(last), Some(first)) = (held.rows.last(), block.rows.first()) else { return Ok(false) };
        let gap = first.line - last.line;
        let note = self.note.as_ref().filter(|(note, _)| (last.line..first.line).contains(&note.line));
        let as_drawing = held.is_drawing() || drawn::has_signs(&block.rows, held.variant == Some(Variant::Signs));
        let ((width, above), (width_below, below)) = (held.extent(as_drawing), block.extent(as_drawing));

        let evenly_spaced = below == 1 && note.is_none() && (above == 1 || spacing(&held.rows) == Some(gap));
        let one_is_no_grid = above + below <= width && [above, below].iter().any(|&part| !fillable(width, part, false));
        let unlikely_apart = note.is_some() && gap == 2 || !held.fits(width, above) || !held.fits(width, below);
        let joins = evenly_spaced || one_is_no_grid || above + below == width && unlikely_apart;
        let continues = held.size.is_some() || as_drawing && below == 0 || width_below == width && joins;
        match note {
            Some((title, true)) if continues && gap == 2 => Err(title.misfit_error()),
            Some((_, true)) => Ok(false),
            _ => Ok(continues),
        }
    }

    fn read_held(&mut self) -> Result<(), ReadError> {
        if !self.held.rows.is_empty() {
            self.blocks_read += 1;
            self.ruler = None;
        }
        std::mem::take(&mut self.held).read(&mut self.found, &mut self.keep_going)
    }

    fn flush(&mut self) -> Result<(), ReadError> {
        self.close()?;
        self.read_held()?;
        self.add_listed_signs()
    }
}

/// The step between the rows' lines, if it is always the same and leaves gaps.
fn spacing(rows: &[Row]) -> Option<usize> {
    let mut steps = rows.windows(2).map(|two| two[1].line - two[0].line);
    steps.next().filter(|&first| first > 1 && steps.all(|step| step == first))
}

/// A run of dashes or of empty fields is a row of blanks in some grids, and a line between others.
fn may_divide(row: &Row) -> bool {
    row.marks.len() >= 3 && ['-', '_', '*', EMPTY].iter().any(|&symbol| row.is_all(symbol))
}

fn divides(row: &Row, beside: &Row) -> bool {
    if !may_divide(row) {
        return false;
    }
    match row.marks[0].symbol {
        EMPTY => !beside.sheet,
        symbol => {
            row.width().abs_diff(beside.width()) > 2
                || !beside.has(&[symbol]) && beside.has(&['.', 'x', ' ', EMPTY]) && !beside.has(&['o', 'O'])
        }
    }
}

//! How far some clues lead into a known solution.
//!
//! This is the generator's inner loop. Since no deduction can go against the solution, it tracks only which cells are
//! known, one mask a line, and never looks for a conflict. That is several times faster than a [`Position`].

use super::Clue;
use super::answer_key::{AnswerKey, SIDE};
use crate::Cell;
use crate::line::{Line, LineId, Links, bits, ration, settle};
use crate::position::Position;

/// The techniques that are allowed beyond the basics.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beyond {
    pub avoid_triple: bool,
    pub unique_line: bool,
}

#[derive(Clone)]
pub(super) struct Reach<'a> {
    key: &'a AnswerKey,
    beyond: Beyond,
    /// For each axis, with a spare line at the end.
    known: [[u64; SIDE + 1]; 2],
    signs: [[u64; SIDE]; 2],
    /// The lines that have changed since the basics last looked at them, and since the harder techniques did.
    dirty: [u64; 2],
    stale: [u64; 2],
}

impl<'a> Reach<'a> {
    pub fn new(key: &'a AnswerKey, beyond: Beyond) -> Reach<'a> {
        Reach { key, beyond, known: [[0; SIDE + 1]; 2], signs: [[0; SIDE]; 2], dirty: [0; 2], stale: [0; 2] }
    }

    fn has(&self, cell: Cell) -> bool {
        self.known[0][usize::from(cell.row)] >> cell.col & 1 == 1
    }

    /// Whether the clue would add nothing.
    pub fn knows(&self, clue: Clue) -> bool {
        match clue {
            Clue::Given(cell, _) => self.has(cell),
            Clue::Sign(sign) => sign.cells.iter().all(|&cell| self.has(cell)),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.known[0][..self.key.spans[1].len as usize].iter().all(|&known| known == self.key.spans[0].all)
    }

    /// About how much a clue would lead to at once.
    pub fn promise(&self, clue: Clue) -> u32 {
        // A sign ranks as a middling given, which makes about two signs for each given.
        let Clue::Given(cell, _) = clue else { return 1 };
        let gain = |id: LineId| {
            let (answer, place) = (&self.key.lines[id.axis][id.index as usize], id.place_of(cell));
            let known = self.known[id.axis][id.index as usize] | 1 << place;
            let near = |mask: u64| ones_in_five((mask & self.key.spans[id.axis].all & !known) << 2 >> place);
            near(answer.next_to(known))
        };
        LineId::through(cell).map(gain).iter().sum::<u32>()
    }

    pub fn add(&mut self, clue: Clue) {
        match clue {
            Clue::Given(cell, _) => {
                let fresh = u64::from(!self.has(cell));
                for id in LineId::through(cell) {
                    self.known[id.axis][id.index as usize] |= 1 << id.place_of(cell);
                    self.dirty[id.axis] |= fresh << id.index;
                }
            }
            Clue::Sign(sign) => {
                let (id, place) = sign.place();
                self.signs[id.axis][id.index as usize] |= 1 << place;
                self.dirty[id.axis] |= 1 << id.index;
            }
        }
    }

    /// Deduces all that it can, or stops early once `enough` holds. Says whether it does.
    pub fn spread(&mut self, enough: impl Fn(&Self) -> bool) -> bool {
        loop {
            while self.dirty != [0; 2] {
                self.basics::<0>();
                self.basics::<1>();
            }
            if enough(self) {
                return true;
            }
            self.harder::<0>();
            if self.dirty == [0; 2] {
                self.harder::<1>();
            }
            if self.dirty == [0; 2] {
                return false;
            }
        }
    }

    #[inline(always)]
    fn basics<const AXIS: usize>(&mut self) {
        let all = self.key.spans[AXIS].all;
        let dirty = std::mem::take(&mut self.dirty[AXIS]);
        self.stale[AXIS] |= dirty;
        // Most lines give nothing. Sorting them out without a branch saves the processor's wrong guesses.
        let mut fruitful = 0;
        for index in bits(dirty) {
            let known = self.known[AXIS][index as usize];
            fruitful |= u64::from(self.basic_step::<AXIS>(index, known, all) != known) << index;
        }
        for index in bits(fruitful) {
            let once = self.basic_step::<AXIS>(index, self.known[AXIS][index as usize], all);
            let twice = self.basic_step::<AXIS>(index, once, all);
            self.dirty[AXIS] |= u64::from(twice != once) << index;
            self.learn::<AXIS>(index, twice);
        }
    }

    #[inline(always)]
    fn basic_step<const AXIS: usize>(&self, index: u32, known: u64, all: u64) -> u64 {
        let (answer, signs) = (&self.key.lines[AXIS][index as usize], self.signs[AXIS][index as usize]);
        let left = answer.digits.without(known);
        let counted = u64::from(left.zeros.min(left.ones) == 0).wrapping_neg();
        (known | answer.next_to(known) | (known & signs) << 1 | known >> 1 & signs | counted) & all
    }

    #[inline(always)]
    fn harder<const AXIS: usize>(&mut self) {
        let span = self.key.spans[AXIS];
        let stale = std::mem::take(&mut self.stale[AXIS]);
        if self.beyond.avoid_triple {
            let mut short = 0;
            for index in bits(stale) {
                let (answer, known) = (&self.key.lines[AXIS][index as usize], self.known[AXIS][index as usize]);
                let spare = answer.spare.without(known);
                let open_signs = self.signs[AXIS][index as usize] & !known;
                short |=
                    u64::from((spare.zeros.min(spare.ones) == 0) & (known != span.all) | (open_signs != 0)) << index;
            }
            for index in bits(short) {
                let known = self.avoid_triple(LineId { axis: AXIS, index });
                self.learn::<AXIS>(index, known);
            }
        }
        if self.beyond.unique_line && stale != 0 && self.dirty == [0; 2] {
            self.unique_line::<AXIS>();
        } else if self.beyond.unique_line {
            // Put off until the easier techniques are spent. Any stale line brings it back.
            self.stale[AXIS] |= stale & stale.wrapping_neg();
        }
    }

    #[inline(always)]
    fn avoid_triple(&self, id: LineId) -> u64 {
        let (line, links) = self.line(id);
        let span = self.key.spans[id.axis];
        if links.open(line) != 0 {
            return settle(line, span, links, true).map_or(0, Line::known);
        }
        let left = self.key.lines[id.axis][id.index as usize].digits.without(line.known());
        ration(line, span, left.zeros.count_ones(), left.ones.count_ones()).map_or(0, Line::known)
    }

    fn unique_line<const AXIS: usize>(&mut self) {
        let all = self.key.spans[AXIS].all;
        let (mut finished, mut nearly) = (0, 0);
        for (index, known) in self.known[AXIS][..self.key.spans[1 - AXIS].len as usize].iter().enumerate() {
            let empty = all & !known;
            let but_one = empty & empty.wrapping_sub(1);
            finished |= u64::from(empty == 0) << index;
            nearly |= u64::from(but_one.is_power_of_two()) << index;
        }
        let ones = |index: u32| self.key.lines[AXIS][index as usize].digits.ones;
        for index in bits(if finished == 0 { 0 } else { nearly }) {
            let other_way = ones(index) ^ all & !self.known[AXIS][index as usize];
            if bits(finished).any(|other| ones(other) == other_way) {
                self.learn::<AXIS>(index, all);
            }
        }
    }

    #[inline(always)]
    fn learn<const AXIS: usize>(&mut self, index: u32, known: u64) {
        let fresh = known & !self.known[AXIS][index as usize];
        self.known[AXIS][index as usize] |= known;
        // Few lines gain over two cells, so two are done without a branch. One that is missing goes to the spare line.
        let mut rest = fresh;
        for _ in 0..2 {
            self.known[1 - AXIS][(rest | 1 << SIDE).trailing_zeros() as usize] |= 1 << index;
            rest &= rest.wrapping_sub(1);
        }
        for place in bits(rest) {
            self.known[1 - AXIS][place as usize] |= 1 << index;
        }
        self.dirty[1 - AXIS] |= fresh;
    }

    #[inline(always)]
    fn line(&self, id: LineId) -> (Line, Links) {
        let (answer, index) = (&self.key.lines[id.axis][id.index as usize], id.index as usize);
        let signs = self.signs[id.axis][index];
        let links = Links { same: signs & answer.pairs, different: signs & !answer.pairs };
        (answer.digits.without(!self.known[id.axis][index]), links)
    }

    /// What is known, for a search to go on from.
    pub fn position(&self, mut blank: Position) -> Position {
        for id in blank.line_ids() {
            let (line, links) = self.line(id);
            blank.load(id, line, links);
        }
        blank
    }
}

/// Counts the set bits among the lowest five.
fn ones_in_five(mask: u64) -> u32 {
    const COUNTS: u64 = 0x4332_3221_3221_2110;
    (COUNTS >> (4 * (mask & 15)) & 15) as u32 + (mask >> 4 & 1) as u32
}

//! The result of searching a whole grid.

use std::marker::PhantomData;

use super::engine::Watcher;
use super::layout::{Layout, Patch, State};
use crate::geometry::Cell;
use crate::writer::{Printable, Shape, Writer};

/// The distance of every state from the nearest source. It takes two bytes for each state, or four
/// once distances pass 65,534. It prints as its [rows](Distances::rows), with line ends between.
///
/// ```
/// use ojrig::{Cell, Grid, Search, Size};
/// let walls = Grid::from_fn(Size { rows: 2, cols: 3 }, |cell| cell == Cell { row: 0, col: 1 });
/// let distances = Search::new(&walls, |&is_wall| !is_wall).distances([Cell::ORIGIN]);
/// assert_eq!(distances.rows().collect::<Vec<_>>(), [[0, -1, 4], [1, 2, 3]]);
/// assert_eq!(distances.get(Cell { row: 1, col: 1 }), Some(2));
/// assert_eq!(distances.farthest(), Some(4));
/// ```
#[derive(Clone, Debug)]
pub struct Distances<S = Cell> {
    layout: Layout,
    /// The two halves of the bitwise not of one more than each distance, tile by tile. Starting
    /// from ones writes every page first, where reading a fresh zero page would fault it twice.
    low: Vec<u16>,
    high: Vec<u16>,
    levels: usize,
    states: PhantomData<S>,
}

impl<S: State> Distances<S> {
    pub(super) fn new(layout: Layout) -> Self {
        let low = vec![!0; 64 * layout.len];
        Distances { layout, low, high: Vec::new(), levels: 0, states: PhantomData }
    }

    /// The distance of `state`, or `None` if it was not reached or does not exist. Constant time.
    #[inline(always)]
    pub fn get(&self, state: S) -> Option<usize> {
        let patch = self.layout.patch(state)?;
        self.level(64 * patch.tile + patch.cells.trailing_zeros() as usize).checked_sub(1)
    }

    /// The greatest distance, or `None` if nothing was reached. Constant time.
    pub fn farthest(&self) -> Option<usize> {
        self.levels.checked_sub(1)
    }

    /// The rows from the top, layer after layer, with -1 for what was not reached.
    pub fn rows(&self) -> impl Iterator<Item = Vec<i32>> + '_ {
        self.row_starts().map(move |start| {
            let mut row = vec![-1; self.layout.size.cols];
            for (half, shift) in [(&self.low, 0), (&self.high, 16)] {
                let columns = half.get(start..).unwrap_or(&[]).chunks_exact(8);
                for (distance, column) in row.iter_mut().zip(columns) {
                    *distance += i32::from(!column[0]) << shift;
                }
            }
            row
        })
    }

    fn row_starts(&self) -> impl Iterator<Item = usize> {
        let layout = self.layout;
        (0..layout.layers * layout.size.rows).map(move |line| {
            let (layer, row) = (line / layout.size.rows, line % layout.size.rows);
            64 * layout.band(layer, row) + row % 8
        })
    }

    #[inline(always)]
    fn level(&self, index: usize) -> usize {
        usize::from(!self.low[index])
            | self.high.get(index).map_or(0, |&high| usize::from(!high) << 16)
    }
}

impl<S> Watcher for Distances<S> {
    #[inline(always)]
    fn see(&mut self, patch: Patch, distance: usize) -> bool {
        self.levels = distance + 1;
        paint(&mut self.low, patch, self.levels as u16);
        if self.levels >> 16 != 0 {
            if self.high.is_empty() {
                self.high = vec![!0; self.low.len()];
            }
            paint(&mut self.high, patch, (self.levels >> 16) as u16);
        }
        false
    }
}

/// For each byte, its bits as words of all ones or all zeros.
static SPREAD: [[u16; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = if (index / 8) >> (index % 8) & 1 == 1 { !0 } else { 0 };
        index += 1;
    }
    table
};

/// Writes `value` to the cells of `patch`, at a few vector instructions for each column.
#[inline(always)]
fn paint(values: &mut [u16], patch: Patch, value: u16) {
    let columns = values[64 * patch.tile..][..64].chunks_exact_mut(8);
    for (column, cells) in columns.zip(patch.cells.to_le_bytes()) {
        for (slot, mask) in column.iter_mut().zip(SPREAD[usize::from(cells)]) {
            *slot ^= mask & value;
        }
    }
}

impl<S: State> Printable for Distances<S> {
    const SHAPE: Shape = Shape::Line;

    fn print(&self, output: &mut Writer) {
        // Few distances come up again and again, so each is formatted once, as seven bytes of
        // text and their count, and then copied.
        const LABELS: usize = 1 << 14;
        const STRETCH: usize = 512;
        if self.levels >= LABELS {
            return output.separated(self.rows(), b"\n");
        }
        let mut labels = vec![0; LABELS];
        for (level, label) in labels[..=self.levels].iter_mut().enumerate() {
            let text = format!(" {}", level as i32 - 1);
            let bytes = text.bytes().rev().fold(0, |bytes, byte| bytes << 8 | u64::from(byte));
            *label = bytes | (text.len() as u64) << 56;
        }
        // The remainders change nothing, but spare the bounds checks.
        let (labels, mut text) = (&labels[..LABELS], [0; 8 * STRETCH + 8]);
        for (line, start) in self.row_starts().enumerate() {
            output.bytes(if line == 0 { b"" } else { b"\n" });
            let row = &self.low[start..][..8 * self.layout.size.cols];
            for (number, stretch) in row.chunks(8 * STRETCH).enumerate() {
                let mut len = 0;
                for column in stretch.chunks_exact(8) {
                    let label = labels[usize::from(!column[0]) % LABELS];
                    text[len % (8 * STRETCH)..][..8].copy_from_slice(&label.to_le_bytes());
                    len += (label >> 56) as usize;
                }
                output.bytes(&text[usize::from(number == 0).min(len)..len]);
            }
        }
    }
}

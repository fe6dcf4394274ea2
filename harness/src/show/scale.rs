//! Dividing a grid into blocks of cells, one for each pixel.

use ojrig::{Cell, Size};

/// A side is not shrunk below this, so that a long, thin maze keeps its lanes.
const LEAST_SIDE: usize = 16;

pub struct Scale {
    /// The row of pixels that each row of cells falls in.
    rows: Vec<u32>,
    cols: Vec<u32>,
}

impl Scale {
    /// The most pixels that fit `room`, up to one a cell. A pixel is `tallness` times as tall as it
    /// is wide, and a maze that has to shrink keeps its shape.
    pub fn fit(cells: Size, room: Size, tallness: usize) -> Self {
        let (rows, cols) = (cells.rows as f64, (cells.cols * tallness) as f64);
        let factor = (room.rows as f64 / rows).min(room.cols as f64 / cols);
        let is_whole = cells.rows <= room.rows && cells.cols <= room.cols;
        let axis = |cells: usize, length: f64, room: usize| {
            let wanted = if is_whole { cells } else { (length * factor).round() as usize };
            let pixels = wanted.max(LEAST_SIDE).min(room).min(cells);
            (0..cells).map(|cell| (cell * pixels / cells) as u32).collect()
        };
        Self { rows: axis(cells.rows, rows, room.rows), cols: axis(cells.cols, cols, room.cols) }
    }

    pub fn cells(&self) -> Size {
        Size { rows: self.rows.len(), cols: self.cols.len() }
    }

    pub fn pixels(&self) -> Size {
        let last = self.pixel_of(self.cells().last());
        Size { rows: last.row + 1, cols: last.col + 1 }
    }

    pub fn pixel_of(&self, cell: Cell) -> Cell {
        Cell { row: self.rows[cell.row] as usize, col: self.cols[cell.col] as usize }
    }

    /// The sides of the largest block, unless every cell has a pixel of its own.
    pub fn block(&self) -> Option<Size> {
        let (cells, pixels) = (self.cells(), self.pixels());
        let (rows, cols) = (cells.rows.div_ceil(pixels.rows), cells.cols.div_ceil(pixels.cols));
        (cells != pixels).then_some(Size { rows, cols })
    }

    /// How many rows of cells each row of pixels stands for.
    pub fn block_heights(&self) -> impl Iterator<Item = usize> {
        self.rows.chunk_by(u32::eq).map(<[u32]>::len)
    }

    /// Splits a value for each column of cells into those of each column of pixels.
    pub fn blocks<'a, T>(&self, mut columns: &'a [T]) -> impl Iterator<Item = &'a [T]> {
        self.cols.chunk_by(u32::eq).filter_map(move |block| columns.split_off(..block.len()))
    }
}

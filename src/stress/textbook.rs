//! The textbook queue search, for reference solutions.
//!
//! It takes only tokens from the rest of the library, so that a fault in the library's grids or
//! searches cannot hide itself.

use std::collections::VecDeque;

use crate::error::Result;
use crate::scanner::Scanner;
use crate::writer::Writer;

/// A row and a column, counted from 1.
pub type Cell = (i32, i32);

/// Right, down, left and up.
pub const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// A value for each cell.
pub struct Board<T> {
    pub rows: i32,
    pub cols: i32,
    values: Vec<T>,
}

impl<T: Copy> Board<T> {
    pub fn filled((rows, cols): (i32, i32), value: T) -> Self {
        Board { rows, cols, values: vec![value; (rows * cols) as usize] }
    }

    /// `None` off the board.
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.index(cell).map(|index| self.values[index])
    }

    pub fn set(&mut self, cell: Cell, value: T) {
        let index = self.index(cell).expect("the cell is on the board");
        self.values[index] = value;
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let cols = self.cols;
        (1..=self.rows).flat_map(move |row| (1..=cols).map(move |col| (row, col)))
    }

    fn index(&self, (row, col): Cell) -> Option<usize> {
        let is_on_board = (1..=self.rows).contains(&row) && (1..=self.cols).contains(&col);
        is_on_board.then(|| ((row - 1) * self.cols + col - 1) as usize)
    }
}

impl Board<u8> {
    /// Reads a character for each cell, with or without blanks between them.
    pub fn read(input: &mut Scanner, (rows, cols): (i32, i32)) -> Result<Self> {
        let mut values = Vec::new();
        while values.len() < (rows * cols) as usize {
            values.extend(input.read::<String>()?.bytes());
        }
        Ok(Board { rows, cols, values })
    }

    /// Every cell that holds `symbol`.
    pub fn all(&self, symbol: u8) -> Vec<Cell> {
        self.cells().filter(|&cell| self.get(cell) == Some(symbol)).collect()
    }

    /// Searches by single steps onto any cell but those that hold `wall`.
    pub fn walk(&self, sources: &[Cell], wall: u8) -> Visits {
        self.search(sources, |cell| moved(cell, STEPS).filter(|&next| self.get(next) != Some(wall)))
    }

    /// `moves` may lead off the board.
    pub fn search<Moves>(&self, sources: &[Cell], moves: impl Fn(Cell) -> Moves) -> Visits
    where
        Moves: Iterator<Item = Cell>,
    {
        let mut visits = Board::filled((self.rows, self.cols), None);
        for &source in sources {
            visits.set(source, Some((0, source)));
        }
        let mut queue: VecDeque<_> = sources.iter().map(|&source| (source, 0)).collect();
        while let Some((cell, distance)) = queue.pop_front() {
            for next in moves(cell) {
                if visits.get(next) == Some(None) {
                    visits.set(next, Some((distance + 1, cell)));
                    queue.push_back((next, distance + 1));
                }
            }
        }
        Visits(visits)
    }
}

/// Where each of `steps` leads, whether on a board or off it.
pub fn moved<const N: usize>(from: Cell, steps: [(i32, i32); N]) -> impl Iterator<Item = Cell> {
    IntoIterator::into_iter(steps).map(move |(down, right)| (from.0 + down, from.1 + right))
}

/// For each cell that was reached, its distance and the cell before it.
pub struct Visits(Board<Option<(i32, Cell)>>);

impl Visits {
    pub fn distance(&self, cell: Cell) -> Option<i32> {
        Some(self.0.get(cell)??.0)
    }

    /// The cells from `goal` back to a source.
    pub fn path_back(&self, goal: Cell) -> Option<Vec<Cell>> {
        let mut path = vec![goal];
        while let (1.., before) = self.0.get(path[path.len() - 1])?? {
            path.push(before);
        }
        Some(path)
    }
}

/// CSES's reply: `NO`, or `YES`, the number of moves and their letters.
pub fn write_walk(path_back: Option<Vec<Cell>>, output: &mut Writer) {
    let Some(path) = path_back else { return output.line("NO") };
    let letter = |pair: &[Cell]| {
        let step = moved(pair[1], STEPS).position(|next| next == pair[0]);
        ['R', 'D', 'L', 'U'][step.expect("the cells are neighbours")]
    };
    output.line("YES");
    output.line(path.len() - 1);
    output.line(path.windows(2).rev().map(letter).collect::<String>());
}

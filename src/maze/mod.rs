//! The shortest way between two cells of a maze, at one bit a cell.
//!
//! Two searches share the work. The sweep floods whole words, and wins while the way is fairly
//! direct. Once it slows down, the queue search starts over; that one wins in winding corridors.

mod bands;
mod dash;
mod dead_ends;
mod legend;
mod queue;
mod steps;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod walled_off;

use self::bands::{Bands, CHUNK, has_bit};
use self::dash::Dash;
pub use self::legend::Legend;
use self::steps::{Entry, route};
use self::sweep::Outcome;
use self::trail::Trail;
use crate::error::Result;
use crate::geometry::{Cell, Direction, Size};
use crate::native::vectorized;
use crate::path::Path;
use crate::scanner::Scanner;

/// A grid of open cells and walls, made for one fast search between two cells.
///
/// It takes a bit for each cell, with the rows rounded up to a multiple of 64.
#[derive(Clone)]
pub struct Maze {
    open: Bands,
}

impl Maze {
    /// Reads the rows of a maze, with or without blanks between the cells. Memory grows only as
    /// rows arrive.
    pub fn read(input: &mut Scanner, size: Size, legend: Legend) -> Result<Maze> {
        Ok(Maze { open: (legend.read)(input, size, legend)? })
    }

    /// The maze of `cells`, given row by row. Panics unless there are `rows × cols` of them.
    pub fn from_rows<T>(size: Size, cells: &[T], is_open: impl Fn(&T) -> bool) -> Maze {
        assert_eq!(cells.len(), size.rows * size.cols, "the cells must fill the grid");
        let open = Bands::from_rows(size, |row, bytes, bit| {
            let pairs = bytes.iter_mut().zip(&cells[row * size.cols..]);
            let is_open = &is_open;
            vectorized(
                #[inline(always)]
                move || {
                    for (slot, cell) in pairs {
                        *slot |= if is_open(cell) { bit } else { 0 }
                    }
                },
            );
            Ok(())
        });
        Maze { open: open.expect("nothing is read") }
    }

    /// The sides of the maze.
    pub fn size(&self) -> Size {
        self.open.size
    }

    /// Whether `cell` is on the grid and not a wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.open.has(cell)
    }

    /// The fewest moves from `start` to `goal`, in time and memory linear in the cells.
    ///
    /// The walker may start on a wall, but never enters one. Panics if either cell is off the grid.
    ///
    /// ```
    /// use ojrig::{Cell, Legend, Maze, Scanner};
    /// let mut input = Scanner::new("2 3\n.#.\n...".as_bytes());
    /// let size = input.read()?;
    /// let maze = Maze::read(&mut input, size, Legend::DOTS)?;
    /// assert_eq!(maze.distance(Cell::ORIGIN, Cell { row: 0, col: 2 }), Some(4));
    /// # ojrig::Result::Ok(())
    /// ```
    pub fn distance(mut self, start: Cell, goal: Cell) -> Option<usize> {
        self.stand_on(start, goal)?;
        match sweep::run::<false>(&self.open, start, goal, sweep::PATIENCE) {
            Outcome::Arrived(sweep) => Some(start.manhattan(goal) + 2 * sweep.level),
            Outcome::NoPath => None,
            Outcome::GaveUp => vectorized(
                #[inline(always)]
                || queue::run::<false>(&mut self.open, start, goal, &mut Trail::new(0)),
            ),
        }
    }

    /// Like [`Maze::distance`], but gives the path. Of all shortest paths it is the one whose
    /// moves come first in the order right, down, left, up, as a queue BFS from `start` finds it.
    ///
    /// ```
    /// use ojrig::{Cell, Maze, Size};
    /// let size = Size { rows: 2, cols: 3 };
    /// let maze = Maze::from_rows(size, b"..#...", |&cell| cell == b'.');
    /// assert_eq!(maze.shortest_path(Cell::ORIGIN, size.last()).unwrap().letters(), "RDR");
    /// ```
    pub fn shortest_path(mut self, start: Cell, goal: Cell) -> Option<Path> {
        self.stand_on(start, goal)?;
        // A sweep breaks ties while it retraces, so it has to begin at the goal.
        match sweep::run::<true>(&self.open, goal, start, sweep::PATIENCE) {
            Outcome::Arrived(sweep) => return Some(sweep.retrace(start, goal)),
            Outcome::NoPath => return None,
            Outcome::GaveUp => {}
        }
        let mut trail = Trail::new(self.open.words.len());
        let distance = vectorized(
            #[inline(always)]
            || queue::run::<true>(&mut self.open, start, goal, &mut trail),
        )?;
        Some(trail.retrace(&self.open, goal, distance).reversed())
    }

    /// Opens the start cell, and fails if the goal is a wall.
    fn stand_on(&mut self, start: Cell, goal: Cell) -> Option<()> {
        assert!(self.open.size.contains(start) && self.open.size.contains(goal), "off the grid");
        self.open.set(start, true);
        self.open.has(goal).then_some(())
    }
}

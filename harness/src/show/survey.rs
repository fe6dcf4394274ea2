//! What a search finds in a maze: the distance of every cell, and the path.

use std::{fmt, thread};

use itertools::Itertools;
use ojrig::{Cell, Distances, Path, Search, Size};

use super::Puzzle;
use super::scale::Scale;

/// What lies at one place. Where cells share a pixel, the least of them is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Start,
    /// With its distance, once that is known.
    Goal(Option<u32>),
    /// On the path, this many moves from the start.
    Path(u32),
    /// Off the path, this many moves from the start.
    Reached(u32),
    Unreached,
    Wall,
}

/// A maze that has been searched. It displays as one line that gives the result.
pub struct Survey {
    puzzle: Puzzle,
    distances: Distances,
    path: Option<Path>,
}

impl Survey {
    pub fn of(puzzle: Puzzle) -> Self {
        let (Puzzle { grid, start, goal, .. }, is_open) = (&puzzle, puzzle.is_open());
        let (distances, path) = thread::scope(|scope| {
            // The solutions' own search, so that ties are broken as they break them.
            let path = scope.spawn(|| grid.maze(is_open).shortest_path(*start, *goal));
            let distances = Search::new(grid, is_open).distances([*start]);
            (distances, path.join().expect("both ends are on the grid"))
        });
        Self { puzzle, distances, path }
    }

    pub fn size(&self) -> Size {
        self.puzzle.grid.size()
    }

    /// The last level of the search.
    pub fn farthest(&self) -> u32 {
        self.distances.farthest().expect("the start is reached") as u32
    }

    /// The length of the path, if there is one.
    pub fn moves(&self) -> Option<u32> {
        self.path.as_ref().map(|path| path.moves() as u32)
    }

    /// The cells of the path, each with its distance.
    pub fn path(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.path.iter().flat_map(Path::cells).zip(0..)
    }

    /// The goal and then the start, which is the order to paint them in.
    pub fn ends(&self) -> [(Cell, Spot); 2] {
        [(self.puzzle.goal, Spot::Goal(self.moves())), (self.puzzle.start, Spot::Start)]
    }

    /// Calls `visit` with each row of pixels, without the path and its ends.
    pub fn ground(&self, scale: &Scale, mut visit: impl FnMut(&[Ground])) {
        let is_open = self.puzzle.is_open();
        let mut rows = self.puzzle.grid.rows().zip(self.distances.rows());
        let mut columns = vec![Ground::WALL; self.size().cols];
        for height in scale.block_heights() {
            columns.fill(Ground::WALL);
            for (cells, distances) in rows.by_ref().take(height) {
                for ((least, cell), &distance) in columns.iter_mut().zip(cells).zip(&distances[..])
                {
                    *least = Ground::new(distance, is_open(cell)).min(*least);
                }
            }
            if scale.pixels().cols == columns.len() {
                visit(&columns);
            } else {
                visit(
                    &scale.blocks(&columns).filter_map(|it| it.iter().copied().min()).collect_vec(),
                );
            }
        }
    }

    /// The share of walls among the cells of each pixel, row by row.
    pub fn wall_shares(&self, scale: &Scale) -> Vec<f32> {
        let (is_open, mut rows) = (self.puzzle.is_open(), self.puzzle.grid.rows());
        let mut shares = Vec::new();
        for height in scale.block_heights() {
            let mut columns = vec![0; self.size().cols];
            for cells in rows.by_ref().take(height) {
                for (walls, cell) in columns.iter_mut().zip(cells) {
                    *walls += u32::from(!is_open(cell));
                }
            }
            let share =
                |block: &[u32]| block.iter().sum::<u32>() as f32 / (block.len() * height) as f32;
            shares.extend(scale.blocks(&columns).map(share));
        }
        shares
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Size { rows, cols } = self.size();
        let [goal, start] = self.ends().map(|(at, _)| format!("({} {})", at.row + 1, at.col + 1));
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(f, "{rows} x {cols}, {start} to {goal}: ")?;
        match self.moves() {
            Some(moves) => {
                let moves = moves as usize;
                write!(f, "{}, {}", counted(moves, "move"), counted(moves + 1, "cell"))
            }
            None => {
                let rows = self.distances.rows();
                let cells = rows.map(|row| row.iter().filter(|&&level| level >= 0).count()).sum();
                let is_walled = !self.puzzle.is_open()(&self.puzzle.grid[self.puzzle.goal]);
                let reason = if is_walled { " (the goal is a wall)" } else { "" };
                write!(f, "no path{reason}, {} reached", counted(cells, "cell"))
            }
        }
    }
}

/// A reached cell, an unreached one or a wall, as one number that orders as their [`Spot`]s do.
/// Loops over it vectorise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ground(u32);

impl Ground {
    const WALL: Self = Self(u32::MAX);
    const UNREACHED: Self = Self(u32::MAX - 1);

    /// `distance` is -1 where the search did not come.
    fn new(distance: i32, is_open: bool) -> Self {
        Self(distance as u32 - u32::from(is_open & (distance < 0)))
    }

    #[inline(always)]
    pub fn spot(self) -> Spot {
        match self {
            Self::WALL => Spot::Wall,
            Self::UNREACHED => Spot::Unreached,
            Self(level) => Spot::Reached(level),
        }
    }
}

//! Accepts any walk to the border, of at most n·m moves, that stays ahead of every monster.

use std::process::ExitCode;

use ojrig::stress::walks::{self, Rules, Verdict, distances, place};
use ojrig::{Cell, Grid, Size};

struct Monsters {
    size: Size,
    from_start: Grid<Option<usize>>,
    from_monsters: Grid<Option<usize>>,
}

impl Monsters {
    /// A monster may wait, so a cell is lost from the first turn on which one can be there.
    fn is_safe(&self, cell: Cell, turn: usize) -> bool {
        self.from_monsters[cell].map_or(true, |arrival| turn < arrival)
    }
}

impl Rules for Monsters {
    const SYMBOLS: &'static [u8; 4] = b".#AM";

    fn new(map: &Grid<u8>, start: Cell) -> ojrig::Result<Self> {
        let monsters = map.size().cells().filter(|&cell| map[cell] == b'M');
        let (from_start, from_monsters) = (distances(map, [start]), distances(map, monsters));
        Ok(Monsters { size: map.size(), from_start, from_monsters })
    }

    /// A monster that could cut off a shortest walk to an exit could also reach that exit in time.
    fn is_solvable(&self) -> bool {
        let mut exits = self.size.cells().filter(|&cell| self.size.is_border(cell));
        exits.any(|exit| self.from_start[exit].is_some_and(|turn| self.is_safe(exit, turn)))
    }

    fn judge(&self, walk: &[Cell]) -> Verdict {
        let (moves, most) = (walk.len() - 1, self.size.rows * self.size.cols);
        if moves > most {
            return Err(format!("the walk takes {moves} moves, but at most {most} are allowed"));
        }
        if let Some(turn) = (0..=moves).find(|&turn| !self.is_safe(walk[turn], turn)) {
            return Err(format!("a monster can be at {} after move {turn}", place(walk[turn])));
        }
        if !self.size.is_border(walk[moves]) {
            return Err(format!("the walk ends at {}, not on the border", place(walk[moves])));
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    walks::checker::<Monsters>()
}

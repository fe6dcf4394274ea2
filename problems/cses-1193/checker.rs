//! Accepts any shortest walk from A to B.

use std::process::ExitCode;

use ojrig::stress::walks::{self, Rules, Verdict, distances, place};
use ojrig::{Cell, Grid};

struct Labyrinth {
    goal: Cell,
    shortest: Option<usize>,
}

impl Rules for Labyrinth {
    const SYMBOLS: &'static [u8; 4] = b".#AB";

    fn new(map: &Grid<u8>, start: Cell) -> ojrig::Result<Self> {
        let goal = map.marker(b'B')?;
        Ok(Labyrinth { goal, shortest: distances(map, [start])[goal] })
    }

    fn is_solvable(&self) -> bool {
        self.shortest.is_some()
    }

    fn judge(&self, walk: &[Cell]) -> Verdict {
        let moves = walk.len() - 1;
        match self.shortest {
            _ if walk[moves] != self.goal => {
                Err(format!("the walk ends at {}, not on B", place(walk[moves])))
            }
            Some(shortest) if shortest < moves => {
                Err(format!("the walk takes {moves} moves, but {shortest} are enough"))
            }
            _ => Ok(()),
        }
    }
}

fn main() -> ExitCode {
    walks::checker::<Labyrinth>()
}

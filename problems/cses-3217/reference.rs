//! A queue search by knight's moves.

use ojrig::stress::textbook::{Board, moved};
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let side = input.read()?;
    let leaps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let visits = Board::filled((side, side), b'.').search(&[(1, 1)], |cell| moved(cell, leaps));
    for row in 1..=side {
        let distances = (1..=side).map(|col| visits.distance((row, col)).unwrap_or(-1));
        output.line(distances.collect::<Vec<_>>());
    }
    Ok(())
}

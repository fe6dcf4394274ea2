//! A queue search from the start.

use ojrig::stress::textbook::Board;
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let side = input.read()?;
    let visits = Board::read(input, (side, side))?.walk(&[input.read()?], b'1');
    output.line(visits.distance(input.read()?).unwrap_or(-1));
    Ok(())
}

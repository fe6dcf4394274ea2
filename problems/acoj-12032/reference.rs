//! A queue search from the start.

use ojrig::stress::textbook::Board;
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let size = input.read()?;
    let visits = Board::read(input, size)?.walk(&[input.read()?], b'1');
    output.line(visits.distance(input.read()?).map_or("No Way!".into(), |moves| moves.to_string()));
    Ok(())
}

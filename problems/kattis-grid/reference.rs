//! A queue search by jumps.

use ojrig::stress::textbook::{Board, STEPS, moved};
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let size = input.read()?;
    let digits = Board::read(input, size)?;
    let visits = digits.search(&[(1, 1)], |cell| {
        let length = digits.get(cell).map_or(0, |digit| i32::from(digit - b'0'));
        moved(cell, STEPS.map(|(down, right)| (down * length, right * length)))
    });
    output.line(visits.distance(size).unwrap_or(-1));
    Ok(())
}

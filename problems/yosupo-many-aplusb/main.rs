//! The sum of each pair.

use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let count: usize = input.read()?;
    for _ in 0..count {
        let (a, b): (u64, u64) = input.read()?;
        output.line(a + b);
    }
    Ok(())
}

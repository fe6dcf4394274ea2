//! The sum of each pair.

use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::run(ojrig::each_test(solve))
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let (a, b): (i128, i128) = input.read()?;
    output.line(a + b);
    Ok(())
}

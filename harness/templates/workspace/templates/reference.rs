//! A slow solution that is plainly right. It is called for many inputs, so keep nothing in statics.

use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::stress::reference(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let (a, b): (i64, i64) = input.read()?;
    output.line(a + b);
    Ok(())
}

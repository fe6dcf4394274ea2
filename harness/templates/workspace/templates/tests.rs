#[allow(unused)]
use ojrig::ordered::{print, println};
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::run(ojrig::each_test(solve))
}

/// One test. The input begins with how many there are.
fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let (a, b): (i64, i64) = input.read()?;
    output.line(a + b);
    Ok(())
}

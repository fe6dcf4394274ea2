#[allow(unused)]
use ojrig::ordered::{print, println};
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    let (a, b): (i64, i64) = input.read()?;
    output.line(a + b);
    Ok(())
}

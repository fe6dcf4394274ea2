#[allow(unused)]
use ojrig::ordered::{print, println};
use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    output.line("? 1");
    // The query is sent before this waits.
    let reply: i64 = input.read()?;
    output.line(format!("! {reply}"));
    Ok(())
}

use ojrig::{Result, Scanner, Writer};

fn main() {
    ojrig::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    output.line("? 1");
    // The judge sees a query only once it is flushed.
    output.flush();
    let reply: i64 = input.read()?;
    output.line(format!("! {reply}"));
    Ok(())
}

//! The time of `ojrig show` on each family of mazes: `make bench B=show [ARGS=SIDE]`.

mod support;

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use ojrig::Size;
use ojrig::generate::Family;
use ojrig::random::Rng;

fn main() {
    support::leave_cargo();
    let side = support::arguments().first().map_or(4000, |side| side.parse().expect("a side"));
    let folder = support::scratch("show");
    let (maze, picture) = (folder.join("maze.in"), folder.join("maze.png"));
    println!("| numeric-grid, {side} x {side} | PNG ms | Text ms | PNG MB |");
    println!("| --- | ---: | ---: | ---: |");
    for family in Family::ALL {
        let rows = family.walls(Size::square(side), &mut Rng::new(1)).text("0", "1", " ");
        fs::write(&maze, format!("{side} {side}\n{rows}1 1 {side} {side}\n")).expect("save it");
        let [png, text] = support::race(Duration::from_secs(2), |contestant| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_ojrig"));
            command.arg("show").arg(&maze);
            if contestant == 0 {
                command.arg("-o").arg(&picture);
            }
            let started = Instant::now();
            support::succeed(&mut command);
            started.elapsed()
        });
        let megabytes = picture.metadata().expect("a picture").len() as f64 / 1e6;
        println!("| {family:?} | {png:.0} | {text:.0} | {megabytes:.1} |");
    }
}

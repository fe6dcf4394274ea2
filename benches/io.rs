//! The scanner and the writer against proconio with `#[fastout]`: read pairs, print their sums.
//!
//! `cargo bench --bench io`

mod support;

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::time::Duration;
use std::{env, fs};

use ojrig::random::Rng;
use ojrig::{Result, Scanner, Writer};

use self::support::{Feed, answer, race, scratch, time_program};

/// A copy of this program under this name is our contestant.
const OURS: &str = "ojrig";

const WORKLOADS: [(&str, usize, RangeInclusive<i64>); 3] = [
    ("10⁶ pairs of 18 digits", 1_000_000, 10i64.pow(17)..=10i64.pow(18) - 1),
    ("10⁷ pairs from 0 to 999", 10_000_000, 0..=999),
    ("10⁷ pairs from -99 to 99", 10_000_000, -99..=99),
];

fn sums(input: &mut Scanner, output: &mut Writer) -> Result<()> {
    for _ in 0..input.read::<usize>()? {
        let (a, b): (i64, i64) = input.read()?;
        output.line(a + b);
    }
    Ok(())
}

fn main() {
    support::leave_cargo();
    let this = env::current_exe().expect("find this program");
    if this.ends_with(OURS) { ojrig::run(sums) } else { compare(&this) }
}

fn compare(this: &std::path::Path) {
    let input = scratch("io").join("input");
    let proconio = support::compile_package("benches/peers/proconio", "proconio-sums");
    let programs = [proconio, scratch("io").join(OURS)];
    fs::copy(this, &programs[1]).expect("copy this program");
    println!("| Input | From | proconio (ms) | ojrig (ms) | Ratio |");
    println!("| --- | --- | ---: | ---: | ---: |");
    for (label, count, range) in WORKLOADS {
        fs::write(&input, pairs(count, range)).expect("write the input");
        assert!(answer(&programs[0], &input) == answer(&programs[1], &input), "{label} differ");
        for feed in [Feed::File, Feed::Pipe] {
            let [theirs, ours] =
                race(Duration::from_secs(2), |who| time_program(&programs[who], &input, feed));
            println!("| {label} | {feed:?} | {theirs:.1} | {ours:.1} | {:.2} |", theirs / ours);
        }
    }
}

fn pairs(count: usize, range: RangeInclusive<i64>) -> String {
    let (mut rng, mut text) = (Rng::new(1), format!("{count}\n"));
    let mut draw = || range.start() + rng.below(range.end().abs_diff(*range.start()) + 1) as i64;
    for _ in 0..count {
        writeln!(text, "{} {}", draw(), draw()).expect("a string grows");
    }
    text
}

//! A solution that is greedy or slow as its arguments ask, and then prints `ok`.

use std::hint::black_box;
use std::time::Duration;
use std::{env, fs, thread};

const MEGABYTE: usize = 1 << 20;

unsafe extern "C" {
    /// The CPU time used, in microseconds.
    safe fn clock() -> i64;
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let amount: usize = args[2].parse().unwrap();
    match args[1].as_str() {
        "touch-mb" => drop(black_box(vec![1_u8; amount * MEGABYTE])),
        "reserve-mb" => drop(black_box(Vec::<u8>::with_capacity(amount * MEGABYTE))),
        "hold-mb" => {
            let _held = black_box(vec![1_u8; amount * MEGABYTE]);
            thread::sleep(Duration::MAX);
        }
        "leak-mb" => loop {
            black_box(vec![1_u8; amount * MEGABYTE]).leak();
        },
        "recurse-mb" => recurse(amount * MEGABYTE / 1024),
        "spin-ms" => while clock() < amount as i64 * 1000 {},
        "litter-mb" => {
            for file in 0.. {
                fs::write(format!("litter-{file}"), vec![1; amount * MEGABYTE]).unwrap();
            }
        }
        other => panic!("no way to {other}"),
    }
    println!("ok");
}

fn recurse(depth: usize) {
    let mut frame = [0_u8; 1024];
    black_box(&mut frame);
    if depth > 0 {
        recurse(depth - 1);
    }
    black_box(&frame);
}

//! Playing a search on the terminal's alternate screen.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::{flag, low_level};

use crate::show::Drawing;

const SLOWEST_LEVEL: Duration = Duration::from_millis(150);
/// A search of many levels is sped up to take this long.
const LONGEST_PLAY: Duration = Duration::from_secs(8);
const SHORTEST_FRAME: Duration = Duration::from_millis(16);

const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[2J";
const HOME: &str = "\x1b[H";
const LEAVE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";

/// Shows the levels from 0 to `farthest`. A signal takes its usual effect once the terminal is
/// as it was.
pub fn play(drawing: &Drawing, farthest: u32) -> Result<()> {
    let (caught, is_over) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP] {
        flag::register_conditional_default(signal, is_over.clone())?;
        flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    let played = send(ENTER).and_then(|()| frames(drawing, farthest, &caught));
    let left = send(LEAVE);
    is_over.store(true, Ordering::SeqCst);
    if let signal @ 1.. = caught.load(Ordering::SeqCst) {
        low_level::emulate_default_handler(signal as i32)?;
    }
    Ok(played.and(left)?)
}

fn frames(drawing: &Drawing, farthest: u32, caught: &AtomicUsize) -> io::Result<()> {
    let pace = SLOWEST_LEVEL.min(LONGEST_PLAY / (farthest + 1));
    let (began, mut level) = (Instant::now(), 0);
    while caught.load(Ordering::SeqCst) == 0 {
        send(&format!("{HOME}{}", drawing.up_to(level)))?;
        thread::sleep(pace.max(SHORTEST_FRAME));
        if level == farthest {
            break;
        }
        // Levels are skipped only if they come faster than frames can.
        let due = began.elapsed().div_duration_f64(pace) as u32;
        level = if pace < SHORTEST_FRAME { due.clamp(level + 1, farthest) } else { level + 1 };
    }
    Ok(())
}

fn send(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

//! `--animate`, on a pseudo-terminal.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;

use itertools::Itertools;
use nix::pty::openpty;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use ojrig::generate::Family;
use predicates::str::contains;

use crate::support::{Scratch, ojrig_process};
use crate::{NUMERIC, char_grid, drawn, show};

const HOME: &str = "\x1b[H";
/// Plain colours, a visible cursor and the main screen.
const RESTORE: &str = "\x1b[0m\x1b[?25h\x1b[?1049l";

fn animate(scratch: &Scratch, input: &str) -> (Child, BufReader<File>) {
    scratch.write("maze.in", input);
    let terminal = openpty(None, None).unwrap();
    let mut command = ojrig_process();
    command.args(["show", "--animate", "maze.in"]).current_dir(scratch.root());
    command.envs([("NO_COLOR", "1"), ("TERM", "xterm"), ("COLUMNS", "80"), ("LINES", "24")]);
    (command.stdout(terminal.slave).spawn().unwrap(), BufReader::new(terminal.master.into()))
}

fn rest(mut terminal: impl Read) -> String {
    let mut bytes = Vec::new();
    // Linux ends a terminal's output with an error.
    let _ = terminal.read_to_end(&mut bytes);
    String::from_utf8(bytes).unwrap().replace('\r', "")
}

#[test]
fn it_plays_each_level_and_then_draws_the_path() {
    let (scratch, input) = (Scratch::empty(), "2 2\n..\n..\n");
    let (mut child, terminal) = animate(&scratch, input);
    let output = rest(terminal);
    assert!(child.wait().unwrap().success());
    let (played, last) = output.split_once(RESTORE).unwrap();
    let frames = [
        "S0  . \n .  G \nlevel 0 of 2",
        "S0  1 \n 1  G \nlevel 1 of 2",
        "S0  1 \n 1 G2 \nlevel 2 of 2",
    ];
    assert_eq!(played.split(HOME).skip(1).collect_vec(), frames);
    assert_eq!(last, drawn(input));
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let scratch = Scratch::empty();
        let (mut child, mut terminal) = animate(&scratch, &char_grid(Family::Open, 60, 60));
        terminal.read_line(&mut String::new()).unwrap();
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert!(rest(terminal).ends_with(RESTORE));
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
    }
}

#[test]
fn a_pipe_gets_the_last_frame_alone() {
    let run = show(&["--animate"]).write_stdin(NUMERIC).assert().success();
    run.stdout(drawn(NUMERIC)).stderr(contains("needs a terminal"));
}

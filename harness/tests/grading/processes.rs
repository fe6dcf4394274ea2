//! Nothing that a program starts outlives its case.

#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::support::{Scratch, ojrig_process};
use crate::{one_case, verdicts};

/// Leaves a child, a daemon in its own session and an orphaned one, and lists them in `pids`.
const FORKER: &str = "
    cd \"$HERE\"
    sleep 600 & echo $! >> listing
    setsid sleep 600 & echo $! >> listing
    (setsid sh -c 'trap \"\" TERM HUP; exec sleep 600' & echo $! >> listing)
    mv listing pids
";

fn survivors(scratch: &Scratch) -> usize {
    let pids = scratch.read("pids");
    assert_eq!(pids.lines().count(), 3);
    pids.lines().filter(|pid| Path::new("/proc").join(pid).exists()).count()
}

fn wait_until(condition: impl Fn() -> bool) {
    let met = (0..6000).any(|_| {
        condition() || {
            thread::sleep(Duration::from_millis(10));
            false
        }
    });
    assert!(met, "a minute passed");
}

#[test]
fn after_an_exit_or_a_time_out() {
    for (last_step, verdict) in [("echo ok", "AC"), ("sleep 600", "TLE")] {
        let scratch = one_case("", "ok");
        assert_eq!(
            verdicts(&scratch, &["-c", &format!("{FORKER}{last_step}"), "-t", "2"]),
            verdict
        );
        assert_eq!(survivors(&scratch), 0);
    }
}

#[test]
fn after_the_harness_is_interrupted_or_killed() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let scratch = one_case("", "ok");
        fs::create_dir(scratch.path("tmp")).unwrap();
        let mut harness = ojrig_process()
            .args(["test", "-t", "600", "-c", &format!("{FORKER}sleep 600")])
            .current_dir(scratch.root())
            .env("HERE", scratch.root())
            .env("TMPDIR", scratch.path("tmp"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| scratch.path("pids").exists());
        assert_eq!(survivors(&scratch), 3);

        // SAFETY: `kill` takes no pointer.
        unsafe { libc::kill(harness.id().cast_signed(), signal) };
        assert_eq!(harness.wait().unwrap().signal(), Some(signal));
        let is_tidy =
            || survivors(&scratch) + fs::read_dir(scratch.path("tmp")).unwrap().count() == 0;
        if signal == libc::SIGKILL {
            wait_until(is_tidy);
        }
        assert!(is_tidy());
    }
}

#[test]
fn a_crowd_of_processes_is_stopped() {
    let crowd = "for i in $(seq 1100); do sleep 600 & done; wait";
    assert_eq!(verdicts(&one_case("", ""), &["-c", crowd, "-t", "120"]), "RE");
}

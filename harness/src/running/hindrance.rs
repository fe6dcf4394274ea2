//! Failures that are the machine's doing, and so no verdict: a full disk, or a `ulimit`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};
use nix::sys::signal::Signal;
use nix::sys::statvfs::statvfs;

use super::{Ending, Limits, Preview, Run};

/// More than a file system leaves unused when it refuses a write.
const PROBE_BYTES: usize = 128 << 10;
/// What a runtime may reserve beyond the memory that it uses.
const RESERVE_BYTES: u64 = 4 << 30;

/// Fails if the run, which wrote these two files, met a cap that is below its `limits`.
pub fn check_ulimits(run: &Run, limits: &Limits, [stdout, stderr]: [&Path; 2]) -> Result<()> {
    let mentions = |phrases: &[&str]| {
        Preview::of(stderr).is_ok_and(|said| phrases.iter().any(|it| said.mentions(it)))
    };
    let is_killed_by =
        |signals: &[Signal]| signals.iter().any(|&it| run.ending == Ending::Signalled(it as i32));
    let kibibytes = |flag, cap: u64| format!("`ulimit {flag}` is {} KiB", cap >> 10);

    let cause = if let Some(cap) = cap_below(Resource::RLIMIT_FSIZE, limits.output)
        && (run.ending == Ending::TooMuchOutput
            || [stdout, stderr].iter().any(|it| it.metadata().is_ok_and(|file| file.len() >= cap)))
    {
        kibibytes("-f", cap)
    } else if run.succeeded() {
        return Ok(());
    } else if let Some(cap) = cap_below(Resource::RLIMIT_STACK, limits.memory / 2)
        && (mentions(&["overflowed its stack"])
            || is_killed_by(&[Signal::SIGSEGV])
            || run.ending == Ending::Exited(139))
        && run.memory >= cap
    {
        kibibytes("-s", cap)
    } else if let Some(cap) = cap_below(Resource::RLIMIT_CPU, limits.time.as_secs() + 1)
        && run.ending != Ending::OutOfTime
        && run.cpu_time.as_secs_f64() >= 0.9 * cap as f64
    {
        format!("`ulimit -t` is {cap} s")
    } else if let Some((flag, cap)) =
        [("-v", Resource::RLIMIT_AS), ("-d", Resource::RLIMIT_DATA)].into_iter().find_map(
            |(flag, resource)| Some((flag, cap_below(resource, limits.memory + RESERVE_BYTES)?)),
        )
        && (mentions(&Preview::ALLOCATION_FAILURES)
            || mentions(&["failed to spawn thread", "failed to map segment", "Could not reserve"])
            || is_killed_by(&[Signal::SIGSEGV]) && run.memory >= cap / 2)
    {
        kibibytes(flag, cap)
    } else if mentions(&["Cannot fork", "fork: retry", "failed to spawn thread: Os { code: 11"]) {
        "the system refuses more processes or threads; see `ulimit -u`".to_owned()
    } else {
        return Ok(());
    };
    bail!("the program was held back by this machine, not by its own limits: {cause}")
}

fn cap_below(resource: Resource, wanted: u64) -> Option<u64> {
    getrlimit(resource)
        .ok()
        .map(|(_, hard)| hard)
        .filter(|&hard| hard != RLIM_INFINITY && hard < wanted)
}

/// Fails if there is no room left in `scratch`. Many programs ignore a write that fails.
pub fn check_room(scratch: &Path) -> Result<()> {
    let probe = scratch.join("probe");
    let written = fs::write(&probe, [1; PROBE_BYTES]);
    let _ = fs::remove_file(probe);
    written.with_context(|| {
        let folder = scratch.parent().unwrap_or(scratch).display();
        format!("there is no room for outputs in {folder}; free some, or set TMPDIR")
    })
}

pub fn room_in(scratch: &Path) -> u64 {
    #[allow(clippy::useless_conversion, reason = "macOS counts blocks in 32 bits")]
    statvfs(scratch).map_or(0, |disk| u64::from(disk.blocks_available()) * disk.fragment_size())
}

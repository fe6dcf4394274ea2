//! What Linux tells of a process, through `/proc`. One that has just gone reads as nothing.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use nix::unistd::Pid;

use super::clocks::Clocks;

pub const MAXRSS_UNIT: u64 = 1024;

/// Still this very program after an upgrade has replaced its file.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn become_supervisor() -> nix::Result<()> {
    // Should the machine run out before a program's limit does, the program is the one to go.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    nix::sys::prctl::set_child_subreaper(true)
}

pub fn children(pid: Pid) -> Vec<Pid> {
    let lists: Vec<String> = thread_files(pid, "children").map(|(_, list)| list).collect();
    let pids = lists.iter().flat_map(|list| list.split_ascii_whitespace());
    pids.filter_map(|pid| pid.parse().ok().map(Pid::from_raw)).collect()
}

pub fn thread_clocks(pid: Pid) -> impl Iterator<Item = (Pid, Clocks)> {
    thread_files(pid, "schedstat").filter_map(|(thread, text)| {
        let mut times = text.split(' ').map(|field| field.parse().ok().map(Duration::from_nanos));
        Some((thread, Clocks { running: times.next()??, queued: times.next()?? }))
    })
}

pub fn resident_bytes(pid: Pid) -> Option<u64> {
    Some(field(&read(pid, "status")?, "VmRSS:")? * 1024)
}

/// Resident bytes, with each shared page split among the processes that share it.
pub fn proportional_bytes(pid: Pid) -> Option<u64> {
    Some(field(&read(pid, "smaps_rollup")?, "Pss:")? * 1024)
}

pub fn written_bytes(pid: Pid) -> Option<u64> {
    let text = read(pid, "io")?;
    field(&text, "write_bytes:")?.checked_sub(field(&text, "cancelled_write_bytes:")?)
}

fn read(pid: Pid, file: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/{file}")).ok()?).into_owned())
}

fn field(text: &str, label: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(label))?;
    value.split_ascii_whitespace().next()?.parse().ok()
}

fn thread_files(pid: Pid, file: &str) -> impl Iterator<Item = (Pid, String)> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.filter_map(move |thread| {
        let id = Pid::from_raw(thread.file_name().to_str()?.parse().ok()?);
        Some((id, fs::read_to_string(thread.path().join(file)).ok()?))
    })
}

//! What Linux tells of a process, through `/proc`. One that has just gone reads as nothing.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use itertools::Itertools;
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

/// Who is whose child, for one walk over the processes.
pub enum Family {
    /// The kernel lists each thread's children.
    Listed,
    /// It was built without those lists, so every process was asked for its parent.
    Scanned(HashMap<Pid, Vec<Pid>>),
}

impl Family {
    pub fn now() -> Self {
        static HAS_LISTS: LazyLock<bool> =
            LazyLock::new(|| thread_files(Pid::this(), "children").next().is_some());
        if *HAS_LISTS { Self::Listed } else { Self::scanned() }
    }

    fn scanned() -> Self {
        let with_parent = |pid| {
            // The name before the state and the parent may hold anything, even a bracket.
            let parent = read(pid, "stat")?.rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()?;
            Some((Pid::from_raw(parent), pid))
        };
        Self::Scanned(numbered_in("/proc".into()).filter_map(with_parent).into_group_map())
    }

    pub fn children(&self, pid: Pid) -> Vec<Pid> {
        match self {
            Self::Scanned(children) => children.get(&pid).cloned().unwrap_or_default(),
            Self::Listed => {
                let lists: String =
                    thread_files(pid, "children").map(|(_, list)| list + " ").collect();
                lists.split_ascii_whitespace().flat_map(str::parse).map(Pid::from_raw).collect()
            }
        }
    }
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
    let threads = numbered_in(format!("/proc/{pid}/task"));
    threads.filter_map(move |thread| Some((thread, read(pid, &format!("task/{thread}/{file}"))?)))
}

fn numbered_in(folder: String) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok().map(Pid::from_raw))
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use nix::sys::signal::{Signal, killpg};

    use super::*;

    #[test]
    fn a_scan_finds_the_children_that_a_shell_started() {
        let mut shell = Command::new("sh");
        shell.args(["-c", "for _ in 1 2; do sleep 60 >&- & echo $!; done; exec >&-; wait"]);
        let mut shell = shell.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
        let mut started = String::new();
        shell.stdout.take().unwrap().read_to_string(&mut started).unwrap();
        let pid = Pid::from_raw(shell.id().cast_signed());
        let found = [Family::scanned(), Family::now()].map(|family| family.children(pid));
        killpg(pid, Signal::SIGKILL).unwrap();
        shell.wait().unwrap();
        for children in found {
            assert_eq!(
                children.iter().map(Pid::to_string).sorted().collect_vec(),
                started.lines().sorted().collect_vec()
            );
        }
    }
}

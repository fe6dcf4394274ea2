//! A program's processes, taken together.

use std::collections::{BTreeMap, BTreeSet};

use nix::errno::Errno;
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;

use super::clocks::Clocks;
use super::os::{self, Family};

pub(super) struct Tree {
    root: Pid,
    /// As of the last sample.
    members: BTreeSet<Pid>,
    /// By thread, those that have ended included.
    clocks: BTreeMap<Pid, Clocks>,
}

impl Tree {
    /// `root` is a child of this process and leads a process group.
    pub fn new(root: Pid) -> Self {
        Self { root, members: BTreeSet::from([root]), clocks: BTreeMap::new() }
    }

    pub fn root(&self) -> Pid {
        self.root
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Finds the members afresh: the known ones, the orphans that this process has adopted and
    /// `other` has not claimed, and all their descendants.
    pub fn sample(&mut self, other: Option<&Self>) {
        let family = Family::now();
        let mut seeds = family.children(Pid::this());
        seeds.retain(|pid| other.is_none_or(|other| !other.members.contains(pid)));
        seeds.extend(self.members.iter().filter(|&&pid| kill(pid, None).is_ok()));
        self.members = with_descendants(seeds, &family);
        self.members.retain(|&pid| pid == self.root || !reap(pid));
        self.clocks.extend(self.members.iter().flat_map(|&pid| os::thread_clocks(pid)));
    }

    pub fn clocks(&self) -> Clocks {
        Clocks {
            running: self.clocks.values().map(|clocks| clocks.running).sum(),
            queued: self.clocks.values().map(|clocks| clocks.queued).sum(),
        }
    }

    /// The members' resident bytes, if those are more than `limit`.
    pub fn memory_above(&self, limit: u64) -> Option<u64> {
        let above = |measure| Some(self.total(measure)).filter(|&bytes| bytes > limit);
        let resident = above(os::resident_bytes)?;
        // That counted the pages that a fork shares once for each process. This is exact but slow.
        if self.len() == 1 { Some(resident) } else { above(os::proportional_bytes) }
    }

    /// The bytes that the members have added to the disk. Zero until the first sample.
    pub fn written(&self) -> u64 {
        if self.clocks.is_empty() { 0 } else { self.total(os::written_bytes) }
    }

    fn total(&self, measure: fn(Pid) -> Option<u64>) -> u64 {
        self.members.iter().copied().filter_map(measure).sum()
    }

    pub fn kill(&self) {
        let _ = killpg(self.root, Signal::SIGKILL);
        kill_all(&self.members);
    }
}

/// Kills and reaps everything below this process. With nothing there, that is one system call.
pub(super) fn kill_descendants() {
    while waitpid(None, Some(WaitPidFlag::WNOHANG)) != Err(Errno::ECHILD) {
        let family = Family::now();
        let children = family.children(Pid::this());
        kill_all(&with_descendants(children.clone(), &family));
        // Each one's death hands its own children to this process, for the next round.
        let reaped = children.into_iter().filter(|&child| {
            kill(child, None) != Err(Errno::EPERM) && waitpid(child, None) != Err(Errno::ECHILD)
        });
        if reaped.count() == 0 {
            break;
        }
    }
}

fn with_descendants(mut pending: Vec<Pid>, family: &Family) -> BTreeSet<Pid> {
    let mut found = BTreeSet::new();
    while let Some(pid) = pending.pop() {
        if found.insert(pid) {
            pending.extend(family.children(pid));
        }
    }
    found
}

fn kill_all(pids: &BTreeSet<Pid>) {
    for &pid in pids {
        let _ = kill(pid, Signal::SIGKILL);
    }
}

/// Whether `pid` was an adopted orphan that had ended.
fn reap(pid: Pid) -> bool {
    waitpid(pid, Some(WaitPidFlag::WNOHANG)).is_ok_and(|status| status != WaitStatus::StillAlive)
}

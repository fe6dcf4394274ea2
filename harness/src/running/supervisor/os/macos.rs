//! What macOS tells of a process, through libproc. One that has just gone reads as nothing.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, io, mem};

use nix::unistd::Pid;

use super::clocks::Clocks;

pub const MAXRSS_UNIT: u64 = 1;

/// More than a program is allowed, so that one with too many is seen to have them.
const MOST_CHILDREN: usize = 2048;

pub fn own_executable() -> io::Result<PathBuf> {
    env::current_exe()
}

/// macOS lets no process adopt orphans. One that leaves both its parent and its process group
/// between two samples is lost from sight.
pub fn become_supervisor() -> nix::Result<()> {
    Ok(())
}

/// Who is whose child.
pub struct Family;

impl Family {
    pub fn now() -> Self {
        Self
    }

    pub fn children(&self, pid: Pid) -> Vec<Pid> {
        let mut pids = [0; MOST_CHILDREN];
        let size = size_of_val(&pids) as libc::c_int;
        // SAFETY: the call writes at most `size` bytes, which is the buffer's size.
        unsafe { libc::proc_listchildpids(pid.as_raw(), pids.as_mut_ptr().cast(), size) };
        pids.into_iter().take_while(|&pid| pid > 0).map(Pid::from_raw).collect()
    }
}

/// The sums over a process's threads, under its own id.
pub fn thread_clocks(pid: Pid) -> impl Iterator<Item = (Pid, Clocks)> {
    usage(pid).into_iter().map(move |usage| {
        let running = duration(usage.ri_user_time + usage.ri_system_time);
        (pid, Clocks { running, queued: duration(usage.ri_runnable_time).saturating_sub(running) })
    })
}

/// The footprint counts pages that the system has compressed, which a runaway's soon are.
pub fn resident_bytes(pid: Pid) -> Option<u64> {
    usage(pid).map(|usage| usage.ri_resident_size.max(usage.ri_phys_footprint))
}

pub fn proportional_bytes(pid: Pid) -> Option<u64> {
    usage(pid).map(|usage| usage.ri_phys_footprint)
}

pub fn written_bytes(pid: Pid) -> Option<u64> {
    usage(pid).map(|usage| usage.ri_diskio_byteswritten)
}

fn usage(pid: Pid) -> Option<libc::rusage_info_v4> {
    // SAFETY: the struct is plain integers, and is the one that this flavour fills.
    unsafe {
        let mut usage: libc::rusage_info_v4 = mem::zeroed();
        let buffer = (&raw mut usage).cast();
        (libc::proc_pid_rusage(pid.as_raw(), libc::RUSAGE_INFO_V4, buffer) == 0).then_some(usage)
    }
}

/// Times come in Mach ticks, which are nanoseconds on Intel alone.
#[allow(deprecated, reason = "libc points to a crate that is not worth one call")]
fn duration(ticks: u64) -> Duration {
    let mut base = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the call fills the struct that it is given.
    unsafe { libc::mach_timebase_info(&mut base) };
    Duration::from_nanos(ticks * u64::from(base.numer) / u64::from(base.denom))
}

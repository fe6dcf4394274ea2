//! The speed of `vfork` with the small peak of `fork`, which is a tenth of a short case's cost.
//!
//! The stub is a copy of the supervisor that runs only the few lines below, so next to nothing is
//! mapped in it, and a program can borrow its memory until `exec`. It shares the supervisor's file
//! descriptors, and what it starts is the supervisor's child.

use std::cell::UnsafeCell;
use std::ffi::{c_char, c_int, c_void};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;
use std::ptr;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::Pid;

use super::os;
use super::spawn::impose;
use crate::judging::Limits;

/// About what the smallest Rust program needs. No program's peak is seen as less than the stub's.
const MOST_RESIDENT_BYTES: u64 = 2 << 20;
const MOST_WORDS: usize = 64;
const TEXT_BYTES: usize = 16 << 10;
const STACK_BYTES: usize = 64 << 10;
/// With descriptors shared, a stub that somebody has killed closes none: it only falls silent.
const PATIENCE: Duration = Duration::from_secs(60);

static STUB: AtomicI32 = AtomicI32::new(0);

/// The one child of the supervisor that is no part of a program.
pub(super) fn is_stub(pid: Pid) -> bool {
    pid.as_raw() == STUB.load(Relaxed)
}

/// Memory that both processes have at the same address. They take turns at it, by the socket.
#[repr(C)]
struct Order {
    stdio: [c_int; 3],
    limits: Limits,
    socket: c_int,
    child_stack: *mut c_void,
    pid: c_int,
    failed: bool,
    /// The working directory, the program, its arguments and a null, all pointing into `text`.
    words: [*const c_char; MOST_WORDS + 1],
    text: [u8; TEXT_BYTES],
}

pub(super) struct Stub {
    pid: Pid,
    order: &'static UnsafeCell<Order>,
    socket: UnixStream,
    _stubs_end: UnixStream,
}

impl Stub {
    pub fn start() -> io::Result<Self> {
        let (socket, stubs_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(PATIENCE))?;
        let (access, sharing) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
        // SAFETY: the mapping is never unmapped, and all zeros are a valid `Order`. The clone has
        // memory of its own, as after a `fork` of this single thread. It is given no exit signal,
        // which hides it from `waitpid`.
        unsafe {
            let order = libc::mmap(ptr::null_mut(), size_of::<Order>(), access, sharing, -1, 0);
            if order == libc::MAP_FAILED {
                return Err(io::Error::last_os_error());
            }
            (*order.cast::<Order>()).socket = stubs_end.as_raw_fd();
            (*order.cast::<Order>()).child_stack = new_stack();
            let pid = libc::clone(serve, new_stack(), libc::CLONE_FILES, order);
            if pid == -1 {
                return Err(io::Error::last_os_error());
            }
            STUB.store(pid, Relaxed);
            Ok(Self {
                pid: Pid::from_raw(pid),
                order: &*order.cast(),
                socket,
                _stubs_end: stubs_end,
            })
        }
    }

    /// Whether it has stayed small in use. It may not in a debug build, or if the kernel maps this
    /// executable in large pieces.
    pub fn is_small(&self) -> bool {
        let copy = || self.socket.as_fd().try_clone_to_owned();
        let (Ok(stdin), Ok(stdout), Ok(stderr)) = (copy(), copy(), copy()) else { return false };
        let nothing = Command::new("");
        self.spawn(&nothing, &[stdin, stdout, stderr], Limits::of(&Default::default()));
        os::resident_bytes(self.pid).is_some_and(|bytes| bytes <= MOST_RESIDENT_BYTES)
    }

    /// `None` if the command is too long or cannot be run, which a `fork` will then explain.
    pub fn spawn(&self, command: &Command, stdio: &[OwnedFd; 3], limits: Limits) -> Option<Pid> {
        let dir = command.get_current_dir().unwrap_or(Path::new(".")).as_os_str();
        let mut words = [dir, command.get_program()].into_iter().chain(command.get_args());
        // SAFETY: the stub is asleep until it is written to.
        let order = unsafe { &mut *self.order.get() };
        let mut free = order.text.as_mut_slice();
        for slot in &mut order.words[..MOST_WORDS] {
            let Some(word) = words.next() else {
                *slot = ptr::null();
                break;
            };
            *slot = free.as_ptr().cast();
            free.write_all(word.as_bytes()).and_then(|()| free.write_all(b"\0")).ok()?;
        }
        if words.next().is_some() {
            return None;
        }
        (order.stdio, order.limits) = (stdio.each_ref().map(AsRawFd::as_raw_fd), limits);

        (&self.socket).write_all(&[0]).and_then(|()| (&self.socket).read_exact(&mut [0])).ok()?;
        // SAFETY: the stub has answered, and is asleep again.
        let &Order { pid, failed, .. } = unsafe { &*self.order.get() };
        let pid = (pid > 0).then(|| Pid::from_raw(pid))?;
        if failed {
            let _ = waitpid(pid, Some(WaitPidFlag::__WALL));
        }
        (!failed).then_some(pid)
    }
}

impl Drop for Stub {
    fn drop(&mut self) {
        let _ = kill(self.pid, Signal::SIGKILL);
        let _ = waitpid(self.pid, Some(WaitPidFlag::__WALL));
    }
}

/// The top of a stack that lasts as long as the process.
fn new_stack() -> *mut c_void {
    Box::leak(Box::<[u128]>::new_uninit_slice(STACK_BYTES / 16)).as_mut_ptr_range().end.cast()
}

/// The stub's whole life: a program for each byte that it is sent.
extern "C" fn serve(shared: *mut c_void) -> c_int {
    let order = shared.cast::<Order>();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PARENT;
    let mut byte = 0_u8;
    // SAFETY: between the read and the write the order is this process's, and `CLONE_VFORK`
    // suspends it for as long as the child uses its memory.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
        // Rust ignores this signal, and programs would inherit that.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        let socket = (*order).socket;
        while libc::read(socket, (&raw mut byte).cast(), 1) == 1 {
            (*order).failed = false;
            (*order).pid = libc::clone(become_program, (*order).child_stack, flags, shared);
            libc::write(socket, (&raw const byte).cast(), 1);
        }
    }
    0
}

extern "C" fn become_program(shared: *mut c_void) -> c_int {
    let order = shared.cast::<Order>();
    // SAFETY: the order was filled by `Stub::spawn`, and both other processes are waiting.
    unsafe {
        let Order { stdio: [stdin, stdout, stderr], limits, ref words, .. } = *order;
        impose(limits);
        if libc::setpgid(0, 0) == 0
            && libc::dup2(stdin, 0) == 0
            && libc::dup2(stdout, 1) == 1
            && libc::dup2(stderr, 2) == 2
            && libc::chdir(words[0]) == 0
        {
            libc::execv(words[1], words.as_ptr().add(1));
        }
        (*order).failed = true;
    }
    1
}

#[cfg(test)]
mod tests {
    use std::fs::File;

    use nix::sys::wait::WaitStatus;

    use super::*;

    #[test]
    fn starts_children_of_this_process_as_ordered() {
        let stub = Stub::start().unwrap();
        let limits = Limits { time: Duration::ZERO, memory: 4 << 20, output: 1 << 20 };
        let run = |command: &Command| {
            let (output, writer) = io::pipe().unwrap();
            let null = || File::open("/dev/null").unwrap().into();
            let pid = stub.spawn(command, &[null(), writer.into(), null()], limits)?;
            assert_eq!(waitpid(pid, None), Ok(WaitStatus::Exited(pid, 0)));
            Some(io::read_to_string(output).unwrap())
        };
        let shell = |script| {
            let mut shell = Command::new("/bin/sh");
            shell.current_dir("/").args(["-c", script, "sh"]);
            shell
        };
        let describe = "echo $1 $(pwd) $(ulimit -s); kill -0 -$$";
        assert_eq!(run(shell(describe).arg("word")).unwrap(), "word / 4096\n");
        assert_eq!(run(&shell("sh -c 'kill -PIPE $$'; echo $?")).unwrap(), "141\n");

        assert_eq!(run(&Command::new("/no/such/program")), None);
        assert_eq!(run(shell(":").args(["word"; MOST_WORDS])), None);
        assert_eq!(run(shell(":").arg("x".repeat(TEXT_BYTES))), None);
        assert_eq!(run(&shell("echo $#")).unwrap(), "0\n");
    }
}

//! Seeing one job through, from the first spawn until nothing that it started is left.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, PipeReader, Read, Seek, SeekFrom};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::serve::Events;
use super::spawn::Spawner;
use super::watched::Watched;
use super::{Job, Launch, Report, tree};
use crate::judging::Ending;
use crate::judging::compare::BYTE_ORDER_MARK;

/// How often a running program is measured. A runaway gains some tens of megabytes meanwhile.
const TICK: Duration = Duration::from_millis(10);
/// An interactor often prints a refusal just before it exits, and the solution crashes on reading
/// it. Waiting this long after a crash makes that a wrong answer whichever of them ends first.
const LAST_WORD: Duration = Duration::from_millis(100);

pub(super) fn execute(job: &Job, spawner: &Spawner, events: &Events) -> Result<Report> {
    let report = match job {
        Job::Batch { launch, input } => batch(launch, Path::new(input), spawner, events),
        Job::Interactive { solution, interactor, accepting } => {
            interactive(solution, interactor, *accepting, spawner, events)
        }
    };
    tree::kill_descendants();
    report
}

fn batch(launch: &Launch, input: &Path, spawner: &Spawner, events: &Events) -> Result<Report> {
    let stdin = open_input(input).with_context(|| format!("cannot read {}", input.display()))?;
    let mut program = Watched::spawn(spawner, launch, stdin, create(&launch.stdout)?)?;
    loop {
        events.wait(TICK, None)?;
        if let Some(run) = program.check(None)? {
            return Ok(Report { run, interactor: None });
        }
    }
}

/// The supervisor keeps both ends of both pipes. So neither side meets a broken pipe, and neither
/// sees the end of its input before the other is known to have ended.
fn interactive(
    solution: &Launch,
    interactor: &Launch,
    accepting: i32,
    spawner: &Spawner,
    events: &Events,
) -> Result<Report> {
    let (queries, query_writer) = io::pipe()?;
    let (replies, reply_writer) = io::pipe()?;
    let mut interactor =
        Watched::spawn(spawner, interactor, queries.try_clone()?, reply_writer.try_clone()?)?;
    let mut solution =
        Watched::spawn(spawner, solution, replies.try_clone()?, query_writer.try_clone()?)?;
    let (mut query_writer, mut reply_writer) = (Some(query_writer), Some(reply_writer));
    let mut unread: Option<&PipeReader> = None;
    let mut crashed_at = None;
    loop {
        if events.wait(TICK, unread.map(AsFd::as_fd))?
            && let Some(mut pipe) = unread
            && pipe.read(&mut [0; 1 << 14])? == 0
        {
            unread = None;
        }
        match (interactor.check(Some(&solution))?, solution.check(Some(&interactor))?) {
            (Some(judge), Some(run)) => return Ok(Report { run, interactor: Some(judge) }),
            (Some(judge), None) if judge.ending != Ending::Exited(accepting) => {
                solution.stop(Ending::Dismissed);
            }
            (Some(_), None) => unread = reply_writer.take().and(Some(&queries)).or(unread),
            (None, Some(run)) if run.succeeded() => {
                unread = query_writer.take().and(Some(&replies)).or(unread);
            }
            (None, Some(run)) => {
                let crashed = matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_));
                if !crashed || crashed_at.get_or_insert_with(Instant::now).elapsed() > LAST_WORD {
                    interactor.stop(Ending::Dismissed);
                }
            }
            (None, None) => {}
        }
    }
}

/// Opens a case's input, past the byte order mark that an editor may have put before it.
fn open_input(path: &Path) -> io::Result<File> {
    let mut file = File::open(path)?;
    let mut start = [0; BYTE_ORDER_MARK.len()];
    if file.read_exact_at(&mut start, 0).is_ok() && start == BYTE_ORDER_MARK {
        file.seek(SeekFrom::Start(start.len() as u64))?;
    }
    Ok(file)
}

/// Opens `path` empty. Reusing the file is cheaper than making another, but ext4 flushes what is
/// written through the very descriptor that truncated it.
pub(super) fn create(path: &OsStr) -> Result<File> {
    let open = || File::options().write(true).create(true).truncate(false).open(path);
    let emptied = || {
        if fs::metadata(path).is_ok_and(|file| file.len() > 0) {
            File::create(path)?;
        }
        open()
    };
    emptied().with_context(|| format!("cannot write {}", path.display()))
}

//! Choosing what in and below a folder a mirror holds for itself, and does not just link to.
//!
//! Each choice costs a `stat` before every run, so there is a budget. A command's scratch file is
//! rarely one of many that are named alike, as cases are, so those come last.

use std::collections::VecDeque;
use std::fs::{self, DirEntry};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::is_hidden;

const MOST_FOLDERS: usize = 64;
/// In a subfolder. Each would need a link.
const MOST_ENTRIES: usize = 256;
const MOST_COPIES: usize = 256;
const LARGEST_COPY: u64 = 1 << 20;
const MOST_COPIED_BYTES: u64 = 16 << 20;
/// More files than this whose names differ only in their digits are cases, and are not copied.
const LONGEST_SERIES: usize = 16;
/// Tools keep these, and they would use up the budget.
const TOOL_FOLDERS: [&str; 3] = ["target", "node_modules", "__pycache__"];

pub struct Survey {
    pub folders: Vec<PathBuf>,
    pub copies: Vec<PathBuf>,
}

/// Ordered by its claim to be copied.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// How many files in its folder have its extension.
    crowd: usize,
    depth: usize,
    size: u64,
    path: PathBuf,
}

impl Survey {
    /// `root` comes first, and nearer folders before those further down.
    pub fn of(root: &Path) -> Self {
        let (mut folders, mut candidates) = (Vec::new(), Vec::new());
        let mut queue = VecDeque::from([(root.to_owned(), 0)]);
        while let Some((folder, depth)) = queue.pop_front().filter(|_| folders.len() < MOST_FOLDERS)
        {
            let Ok(listing) = fs::read_dir(&folder) else { continue };
            let most = if depth == 0 { usize::MAX } else { MOST_ENTRIES + 1 };
            let entries = listing.flatten().take(most).collect_vec();
            if entries.len() == most {
                continue;
            }
            let below = entries.iter().filter(|it| is_users_folder(it)).map(DirEntry::path);
            queue.extend(below.sorted().map(|path| (path, depth + 1)));
            candidates.extend(candidates_among(&entries, depth));
            folders.push(folder);
        }
        let mut bytes = 0;
        let affordable = candidates.into_iter().sorted().take(MOST_COPIES).take_while(|file| {
            bytes += file.size;
            bytes <= MOST_COPIED_BYTES
        });
        Self { folders, copies: affordable.map(|file| file.path).collect() }
    }
}

fn is_users_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_dir())
        && !is_hidden(&entry.path())
        && !TOOL_FOLDERS.iter().any(|name| entry.file_name() == *name)
}

fn candidates_among(entries: &[DirEntry], depth: usize) -> impl Iterator<Item = Candidate> {
    let extension = |entry: &DirEntry| entry.path().extension().map(PathBuf::from);
    let series =
        |entry: &DirEntry| entry.file_name().to_string_lossy().replace(char::is_numeric, "");
    let (crowds, lengths) = (entries.iter().counts_by(extension), entries.iter().counts_by(series));
    entries.iter().filter(move |it| lengths[&series(it)] <= LONGEST_SERIES).filter_map(
        move |entry| {
            let file = entry.metadata().ok()?;
            let is_copyable = file.is_file()
                && file.len() <= LARGEST_COPY
                && file.permissions().mode() & 0o111 == 0;
            let crowd = crowds[&extension(entry)];
            is_copyable.then(|| Candidate { depth, crowd, size: file.len(), path: entry.path() })
        },
    )
}

//! A stand-in for the whole file system, in which some folders can be written to without a trace.
//!
//! An opened folder, and each one above it, is a new folder of links to what the real one holds.
//! So a relative path leads to the same contents as from the real one, but a new file stays here.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Identity;
use super::survey::Survey;

pub struct Mirror {
    base: PathBuf,
    /// By their real paths, so each comes after the one above it.
    folders: BTreeMap<PathBuf, Folder>,
    /// The names of the files that were written here, and have been undone.
    pub undone: BTreeSet<OsString>,
}

#[derive(Default)]
struct Folder {
    /// As it was when it was last put right.
    identity: Option<Identity>,
    entries: BTreeMap<OsString, Member>,
}

#[derive(Clone, Copy, PartialEq)]
enum Member {
    Link,
    Opened,
    Copy(Option<Identity>),
}

impl Mirror {
    /// `base` stands for `/`, and must not exist yet.
    pub fn new(base: PathBuf) -> Self {
        Self { base, folders: BTreeMap::new(), undone: BTreeSet::new() }
    }

    pub fn image_of(&self, real: &Path) -> PathBuf {
        self.base.join(real.strip_prefix("/").unwrap_or(real))
    }

    /// Opens the absolute `real`, which need not exist. It shows after the next [`Self::restore`].
    pub fn open(&mut self, real: &Path) {
        if self.folders.contains_key(real) {
            return;
        }
        let listed = fs::read_dir(real).into_iter().flatten().flatten();
        let entries = listed.map(|entry| (entry.file_name(), Member::Link)).collect();
        self.folders.insert(real.into(), Folder { identity: None, entries });
        if let (Some(parent), Some(name)) = (real.parent(), real.file_name()) {
            self.open(parent);
            self.set(parent, name.into(), Member::Opened);
        }
    }

    /// As [`Self::open`], with the subfolders and copies of the files that a [`Survey`] chooses, so
    /// that writing to those stays here too.
    pub fn open_with_copies(&mut self, real: &Path) {
        self.open(real);
        let Survey { folders, copies } = Survey::of(real);
        folders.iter().for_each(|folder| self.open(folder));
        for (folder, name) in copies.iter().filter_map(|it| it.parent().zip(it.file_name())) {
            self.set(folder, name.into(), Member::Copy(None));
        }
    }

    pub fn is_open(&self, real: &Path) -> bool {
        self.folders.contains_key(real)
    }

    fn set(&mut self, real: &Path, name: OsString, entry: Member) {
        let folder = self.folders.get_mut(real).expect("the folder is open");
        folder.identity = None;
        folder.entries.insert(name, entry);
    }

    /// Undoes whatever was done in the opened folders. If nothing was, that is a `stat` for each
    /// folder and copy.
    pub fn restore(&mut self) -> io::Result<()> {
        let images: Vec<_> = self.folders.keys().map(|real| self.image_of(real)).collect();
        let mut folders = self.folders.iter_mut().zip(images);
        folders
            .try_for_each(|((real, folder), image)| folder.restore(real, &image, &mut self.undone))
    }
}

impl Folder {
    fn restore(
        &mut self,
        real: &Path,
        image: &Path,
        undone: &mut BTreeSet<OsString>,
    ) -> io::Result<()> {
        let is_intact = |(name, entry): (&OsString, &Member)| match entry {
            Member::Copy(made) => *made == Identity::of(&image.join(name)),
            _ => true,
        };
        if self.identity.is_some()
            && self.identity == Identity::of(image)
            && self.entries.iter().all(is_intact)
        {
            return Ok(());
        }
        fs::create_dir_all(image)?;
        let mut missing = self.entries.clone();
        for found in fs::read_dir(image)? {
            let found = found?;
            let (name, kind) = (found.file_name(), found.file_type()?);
            let belongs = self.entries.get(&name).is_some_and(|entry| match entry {
                Member::Link => kind.is_symlink(),
                Member::Opened => kind.is_dir(),
                Member::Copy(_) => is_intact((&name, entry)),
            });
            if belongs {
                missing.remove(&name);
            } else {
                if kind.is_dir() {
                    fs::remove_dir_all(found.path())
                } else {
                    fs::remove_file(found.path())
                }?;
                undone.insert(name);
            }
        }
        for (name, entry) in missing {
            let (from, to) = (real.join(&name), image.join(&name));
            match entry {
                Member::Link => symlink(from, to)?,
                Member::Opened => fs::create_dir(to)?,
                Member::Copy(_) => _ = self.entries.insert(name, copy(&from, &to)?),
            }
        }
        // A change within one tick of the clock would otherwise leave its time as it is.
        File::open(image)?.set_modified(SystemTime::UNIX_EPOCH)?;
        self.identity = Identity::of(image);
        Ok(())
    }
}

/// Keeps the time, for `make` and Python's caches. What cannot be read is linked instead.
fn copy(from: &Path, to: &Path) -> io::Result<Member> {
    let Ok(modified) = File::open(from).and_then(|file| file.metadata()?.modified()) else {
        return symlink(from, to).map(|()| Member::Link);
    };
    fs::copy(from, to)?;
    File::open(to)?.set_modified(modified)?;
    Ok(Member::Copy(Identity::of(to)))
}

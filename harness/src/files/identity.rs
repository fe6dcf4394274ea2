//! Telling whether a file has changed.

use std::fs::Metadata;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// A file as it is now, without reading it. The default is no file's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    inode: u64,
    size: u64,
    modified: (i64, i64),
    /// Set by the kernel at every write and rename. Unlike `modified`, nobody can turn it back.
    changed: (i64, i64),
}

impl Identity {
    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().as_ref().map(Self::from)
    }

    pub fn is_older_than(&self, other: &Self) -> bool {
        self.changed < other.changed
    }

    /// Some file systems only repeat `modified`. An installed file shows that its own does not.
    pub fn has_own_change_time(&self) -> bool {
        self.changed > self.modified
    }

    /// For a file that is linked or renamed without being written.
    pub fn of_contents(self) -> Self {
        Self { changed: (0, 0), ..self }
    }
}

impl From<&Metadata> for Identity {
    fn from(file: &Metadata) -> Self {
        let (modified, changed) =
            ((file.mtime(), file.mtime_nsec()), (file.ctime(), file.ctime_nsec()));
        Self { inode: file.ino(), size: file.len(), modified, changed }
    }
}

/// The same for equal values in every run of one ojrig. It guards against accidents, not forgery.
pub fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

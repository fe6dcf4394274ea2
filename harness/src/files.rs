//! Reading a file that may be absent, and writing one so that a failure leaves no half of it.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};

/// Begins the name of a file that is about to replace another.
const DRAFT_PREFIX: &str = ".ojrig-draft-";
pub const BYTE_ORDER_MARK: [u8; 3] = *b"\xEF\xBB\xBF";

/// `None` if there is no such file.
pub fn read_if_present(path: &Path) -> Result<Option<String>> {
    if_present(path, fs::read_to_string(path))
}

pub fn bytes_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    if_present(path, fs::read(path))
}

fn if_present<T>(path: &Path, read: io::Result<T>) -> Result<Option<T>> {
    match read {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Writes a new file and the folders on the way to it, or returns `false` if it is there already.
pub fn create(path: &Path, contents: &[u8]) -> Result<bool> {
    writing(path, || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
            opened => opened?,
        };
        // Left in place, half a file would pass for the user's own on the next attempt.
        file.write_all(contents).inspect_err(|_| drop(fs::remove_file(path)))?;
        Ok(true)
    })
}

/// Writes all of `contents` to `path`, or to what it links to, or else leaves that as it was.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    writing(path, || {
        let kept = match path.metadata() {
            // Such as /dev/stdout, which cannot be replaced.
            Ok(existing) if !existing.is_file() => return Ok(fs::write(path, contents)?),
            existing => existing.ok().map(|existing| existing.permissions()),
        };
        swap_in(&fs::canonicalize(path).or_else(|_| path::absolute(path))?, contents, kept)
    })
}

/// As [`replace`], and makes the folders on the way.
pub fn replace_with_folders(path: &Path, contents: &[u8]) -> Result<()> {
    writing(path, || Ok(fs::create_dir_all(path.with_file_name(""))?))?;
    replace(path, contents)
}

/// Writes a file that others can never read, in folders that they cannot enter.
pub fn replace_privately(path: &Path, contents: &[u8]) -> Result<()> {
    writing(path, || {
        DirBuilder::new().recursive(true).mode(0o700).create(path.with_file_name(""))?;
        swap_in(path, contents, Some(Permissions::from_mode(0o600)))
    })
}

/// Deletes what a process that was killed in [`replace`] left in `folder`.
pub fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Without `permissions`, the file gets those of any new one.
fn swap_in(path: &Path, contents: &[u8], permissions: Option<Permissions>) -> Result<()> {
    let folder = path.with_file_name("");
    ensure!(folder.is_dir(), "its folder does not exist");
    let at_most = permissions.clone().unwrap_or(Permissions::from_mode(0o666));
    let mut draft =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).permissions(at_most).tempfile_in(folder)?;
    if let Some(permissions) = permissions {
        // The umask has narrowed them.
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_data()?;
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

fn writing<T>(path: &Path, write: impl FnOnce() -> Result<T>) -> Result<T> {
    write().with_context(|| format!("cannot write {}", path.display()))
}

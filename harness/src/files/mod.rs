//! Reading a file that may be absent, and writing one so that a failure leaves no half of it.

mod batch;
mod identity;
mod mirror;
mod survey;

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt, PermissionsExt};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

pub use batch::Batch;
pub use identity::{Identity, digest};
pub use mirror::Mirror;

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

/// Opens a file past the byte order mark that an editor may have put first, and says if one had.
pub fn open_past_mark(path: &Path) -> io::Result<(File, bool)> {
    let mut file = File::open(path)?;
    let mut start = [0; BYTE_ORDER_MARK.len()];
    let has_mark = file.read_exact_at(&mut start, 0).is_ok() && start == BYTE_ORDER_MARK;
    if has_mark {
        file.seek(SeekFrom::Start(start.len() as u64))?;
    }
    Ok((file, has_mark))
}

pub fn has_shebang(path: &Path) -> bool {
    begins_with(path, b"#!")
}

pub fn begins_with(path: &Path, signature: &[u8]) -> bool {
    let mut start = vec![0; signature.len()];
    File::open(path).and_then(|file| file.read_exact_at(&mut start, 0)).is_ok()
        && start == signature
}

/// Writes a new file and the folders on the way to it, or returns `false` if it is there already.
pub fn create(path: &Path, contents: &[u8]) -> Result<bool> {
    let mut batch = Batch::default();
    Ok(batch.create(path, contents)? && batch.commit().map(|()| true)?)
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

fn swap_in(path: &Path, contents: &[u8], permissions: Option<Permissions>) -> Result<()> {
    let draft = draft(path, contents, permissions)?;
    draft.as_file().sync_data()?;
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// A hidden file beside `path`. Without `permissions`, it gets those of any new one.
fn draft(path: &Path, contents: &[u8], permissions: Option<Permissions>) -> Result<NamedTempFile> {
    let folder = path::absolute(path)?.with_file_name("");
    ensure!(folder.is_dir(), "its folder does not exist");
    let at_most = permissions.clone().unwrap_or(Permissions::from_mode(0o666));
    let mut draft =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).permissions(at_most).tempfile_in(folder)?;
    if let Some(permissions) = permissions {
        // The umask has narrowed them.
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(contents)?;
    Ok(draft)
}

/// Where ojrig keeps what it can make again, outside any workspace.
pub fn user_cache_dir() -> Result<PathBuf> {
    Ok(etcetera::choose_base_strategy()?.cache_dir().join("ojrig"))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn writing<T>(path: &Path, write: impl FnOnce() -> Result<T>) -> Result<T> {
    write().with_context(|| format!("cannot write {}", path.display()))
}

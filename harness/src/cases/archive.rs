//! Unpacking a zip of cases, once, into the user's cache.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::files::{self, digest};

/// Several times the largest that judges publish.
const MOST_BYTES: u64 = 8 << 30;
const MOST_FILES: usize = 200_000;

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

/// The folder that holds what the zip at `path` does now.
pub fn unpacked(path: &Path) -> Result<PathBuf> {
    unpack(path).with_context(|| format!("cannot unpack {}", path.display()))
}

fn unpack(path: &Path) -> Result<PathBuf> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    ensure!(zip.len() <= MOST_FILES, "it has over {MOST_FILES} files");
    let mut index = Vec::new();
    for at in 0..zip.len() {
        let file = zip.by_index_raw(at)?;
        if file.is_file() {
            index.push((
                at,
                file.enclosed_name().context("a path in it leads outside")?,
                file.size(),
                file.crc32(),
            ));
        }
    }
    let total = index.iter().fold(0, |total: u64, (_, _, size, _)| total.saturating_add(*size));
    ensure!(total <= MOST_BYTES, "it holds over {} GiB", MOST_BYTES >> 30);

    let shelf =
        files::user_cache_dir()?.join(format!("cases/{:016x}", digest(path.canonicalize()?)));
    let folder = shelf.join(format!("{:016x}", digest(&index)));
    fs::create_dir_all(&shelf)?;
    let lock = File::open(&shelf)?;
    lock.lock()?;
    if !folder.exists() {
        // What this zip held before, or half of it.
        for old in fs::read_dir(&shelf)? {
            fs::remove_dir_all(old?.path())?;
        }
        let draft = tempfile::tempdir_in(&shelf)?;
        for (at, name, size, _) in index {
            let place = draft.path().join(name);
            fs::create_dir_all(place.with_file_name(""))?;
            // A byte more, so that the end is reached and the checksum checked.
            let copied =
                io::copy(&mut zip.by_index(at)?.take(size + 1), &mut File::create(place)?)?;
            ensure!(copied == size, "it is damaged");
        }
        fs::rename(draft.keep(), &folder)?;
    }
    Ok(folder)
}

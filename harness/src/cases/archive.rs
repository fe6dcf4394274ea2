//! Unpacking a zip of cases, once, into the user's cache.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::files::{self, digest};

/// Several times the largest that judges publish.
const MOST_BYTES: u64 = 8 << 30;
const MOST_FILES: usize = 200_000;
const NOWHERE: &str = ".not-in-the-zip";
const SIGNATURE: &[u8] = b"PK";

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

/// The folder that holds what the zip at `path` does now.
pub fn unpacked(path: &Path) -> Result<PathBuf> {
    ensure!(
        is_zip(path) || files::begins_with(path, SIGNATURE),
        "{} is neither a folder nor a zip; for one case, name its folder and add --case NAME",
        path.display()
    );
    unpack(path).with_context(|| format!("cannot unpack {}", path.display()))
}

fn unpack(path: &Path) -> Result<PathBuf> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    ensure!(zip.len() <= MOST_FILES, "it has over {MOST_FILES} files");
    let mut index = Vec::new();
    for at in 0..zip.len() {
        let file = zip.by_index_raw(at)?;
        if !file.is_dir() {
            index.push((
                at,
                file.enclosed_name().context("a path in it leads outside")?,
                file.size(),
                file.crc32(),
                file.is_symlink(),
            ));
        }
    }
    let total = index.iter().fold(0, |total: u64, (_, _, size, ..)| total.saturating_add(*size));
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
        let mut links = Vec::new();
        for (at, name, size, _, is_link) in index {
            let place = draft.path().join(name);
            fs::create_dir_all(place.with_file_name(""))?;
            // A byte more, so that the end is reached and the checksum checked.
            let copied =
                io::copy(&mut zip.by_index(at)?.take(size + 1), &mut File::create(&place)?)?;
            ensure!(copied == size, "it is damaged");
            links.extend(is_link.then_some(place));
        }
        make_links(&links, draft.path())?;
        fs::rename(draft.keep(), &folder)?;
    }
    Ok(folder)
}

/// Turns files that hold a link's target into links. That is done last, so that nothing is written
/// through one. One that leads out of `root` is left dangling, and is warned of as any such link is.
fn make_links(links: &[PathBuf], root: &Path) -> io::Result<()> {
    let relink =
        |link: &Path, target: &OsStr| fs::remove_file(link).and_then(|()| symlink(target, link));
    for link in links {
        relink(link, OsStr::from_bytes(&fs::read(link)?))?;
    }
    let root = root.canonicalize()?;
    let leads_out = |link: &&PathBuf| !link.canonicalize().is_ok_and(|it| it.starts_with(&root));
    links.iter().filter(leads_out).try_for_each(|link| relink(link, NOWHERE.as_ref()))
}

//! Building the problems' programs, and scratch files for them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Has Cargo build `targets`, such as `--bin=char-grid`. Gives the folder of the binaries, which
/// has the examples in `examples/`, or else Cargo's errors.
pub fn build(targets: &[String]) -> Result<PathBuf, String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["build", "--quiet", "--keep-going"]).args(targets);
    let built = cargo.arg("--target-dir").arg(target_dir()).output().expect("run Cargo");
    if built.status.success() {
        Ok(target_dir().join("debug"))
    } else {
        Err(String::from_utf8_lossy(&built.stderr).into_owned())
    }
}

/// A file that is deleted when this is dropped.
pub struct ScratchFile(pub PathBuf);

impl ScratchFile {
    pub fn holding(contents: impl AsRef<[u8]>) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("scratch-{}-{}", process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let path = target_dir().join(name);
        fs::write(&path, contents).expect("write a scratch file");
        Self(path)
    }
}

impl Drop for ScratchFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

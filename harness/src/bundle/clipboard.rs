//! Copying text so that it can still be pasted after `ojrig` has exited.
//!
//! On X11 and Wayland the clipboard holds nothing: a paste asks the process that copied. So a
//! second `ojrig` does the copying, and stays until something else is copied.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use arboard::Clipboard;

/// As the only argument, it makes the process call [`hold_clipboard`].
pub const HOLD_ARGUMENT: &str = "--hold-clipboard";
const COPIED: &str = "copied";

pub fn copy_to_clipboard(text: &str) -> Result<()> {
    let mut holder = Command::new(env::current_exe()?);
    holder.arg(HOLD_ARGUMENT).current_dir("/");
    // Out of reach of Ctrl-C, and holding none of our streams open.
    holder.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut holder = holder.spawn().context("cannot start a process to hold the clipboard")?;
    holder.stdin.take().context("no pipe")?.write_all(text.as_bytes())?;

    let mut reply = String::new();
    BufReader::new(holder.stdout.take().context("no pipe")?).read_line(&mut reply)?;
    if reply.trim_end() != COPIED {
        holder.wait()?;
        bail!("cannot copy to the clipboard: {}", reply.trim_end());
    }
    Ok(())
}

/// Copies stdin, says on stdout how that went, and returns when the text is no longer needed.
pub fn hold_clipboard() -> Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let copied =
        Clipboard::new().and_then(|mut clipboard| clipboard.set_text(&text).map(|()| clipboard));
    let reply = copied.as_ref().map_or_else(ToString::to_string, |_| COPIED.to_owned());
    writeln!(io::stdout(), "{reply}")?;
    #[cfg(target_os = "linux")]
    arboard::SetExtLinux::wait(copied?.set()).text(text)?;
    Ok(())
}

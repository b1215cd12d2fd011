//! Opening the page in the user's browser.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Every user of a machine can read a process's arguments. So the browser is given a file that
/// only its owner can read, and the file leads to the address. Keep it until the browser has it.
pub fn open(address: &str) -> Result<NamedTempFile> {
    let mut signpost = tempfile::Builder::new().prefix("review-").suffix(".html").tempfile()?;
    write!(
        signpost,
        r#"<!DOCTYPE html><meta http-equiv="refresh" content="0; url={address}"><a href="{address}">Review</a>"#
    )?;
    let opener = opener().context("there is no desktop")?;
    let mut command = Command::new(opener);
    command.arg(signpost.path()).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Ctrl-C is for the server, and must not close a browser that starts now.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn().with_context(|| format!("cannot start {opener}"))?;
    thread::spawn(move || child.wait());
    Ok(signpost)
}

fn opener() -> Option<&'static str> {
    let has_desktop = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some());
    match env::consts::OS {
        "macos" => Some("open"),
        "windows" => Some("explorer"),
        _ => has_desktop.then_some("xdg-open"),
    }
}

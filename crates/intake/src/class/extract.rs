//! Taking a class out of its zip.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::allowance::{Allowance, LARGEST_FILE};
use crate::archive::{self, Format};
use crate::member::{self, Content, Member, NO_ROOM};
use tictactoe_common::refusal::{self, Refusal};
use tictactoe_common::{files, interrupt};

/// A member that was left in the archive.
pub(super) struct Problem {
    /// Where it would be.
    pub path: PathBuf,
    pub why: String,
}

pub(super) fn extract(path: &Path) -> Result<(TempDir, Vec<Problem>)> {
    let archive = Member::on_disk(path, files::name(path).into());
    let format = Format::of(&archive.head()).context("it is neither a folder nor a zip")?;
    let members = archive::list(&archive, format, &mut Allowance::for_a_class())?;
    let (mut allowance, mut wanted) = (Allowance::for_a_class(), Vec::new());
    for member in members {
        interrupt::check()?;
        // No submission will copy such a file, so only its name and size are kept.
        let is_hollow = member.size > LARGEST_FILE && Format::of(&member.head()).is_none();
        allowance.take(1, if is_hollow { 0 } else { member.size })?;
        wanted.push((member, is_hollow));
    }
    let (folder, mut problems) = (tempfile::tempdir().context(NO_ROOM)?, Vec::new());
    for (member, is_hollow) in wanted {
        interrupt::check()?;
        let path = folder.path().join(&member.path);
        if let Err(Refusal(why)) = refusal::catch(write(&member, &path, is_hollow))? {
            problems.push(Problem { path, why });
        }
    }
    Ok((folder, problems))
}

fn write(member: &Member, path: &Path, is_hollow: bool) -> Result<()> {
    let path = match &member.content {
        Content::Refused(why) => return Err(Refusal(why.clone()).into()),
        Content::Special => return Ok(()),
        _ if member.is_a_file() => member::unused(path),
        _ => path.to_owned(),
    };
    match member.create(&path)? {
        Some(file) if is_hollow => file.set_len(member.size.min(1 << 30)).context(NO_ROOM),
        Some(mut file) => member.pour(|piece| file.write_all(piece)),
        None => Ok(()),
    }
}

//! Taking a class out of its archive.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tictactoe_common::refusal::{self, Refusal};
use tictactoe_common::{files, interrupt};

use crate::archive::{self, Format};
use crate::budget::{Budget, LARGEST_FILE};
use crate::member::{self, Data, Member, NO_ROOM};

/// A member that could not be extracted.
pub(super) struct Failure {
    /// Where it would have been written.
    pub path: PathBuf,
    pub why: String,
}

/// Extracts into a temporary folder. A bad member does not stop it, since that is one student's.
pub(super) fn extract(path: &Path) -> Result<(TempDir, Vec<Failure>)> {
    let archive = Member::on_disk(path, files::name(path).into());
    let format = Format::of(&archive.head()).context("it is neither a folder nor a zip")?;
    let members = archive::list(&archive, format, &mut Budget::for_a_class())?;

    // The limit is checked first, so that a class that is too large is refused at once.
    let mut budget = Budget::for_a_class();
    for member in &members {
        interrupt::check()?;
        budget.spend(1, if is_too_large_to_copy(member) { 0 } else { member.size })?;
    }
    let folder = tempfile::tempdir().context(NO_ROOM)?;
    let mut failures = Vec::new();
    for member in &members {
        interrupt::check()?;
        let path = folder.path().join(&member.path);
        if let Err(Refusal(why)) = refusal::catch(write(member, &path))? {
            failures.push(Failure { path, why });
        }
    }
    Ok((folder, failures))
}

/// No submission will copy such a file, so only its name and size matter.
fn is_too_large_to_copy(member: &Member) -> bool {
    member.size > LARGEST_FILE && Format::of(&member.head()).is_none()
}

fn write(member: &Member, path: &Path) -> Result<()> {
    match &member.data {
        Data::Refused(why) => return Err(Refusal(why.clone()).into()),
        Data::Skipped => return Ok(()),
        Data::Folder | Data::Clutter => return member.create_folder(path),
        Data::OnDisk(_) | Data::InZip { .. } | Data::InFile { .. } => {}
    }
    let mut file = member.create_file(&member::free_path(path, Path::exists))?;
    if is_too_large_to_copy(member) {
        file.set_len(member.size.min(1 << 30)).context(NO_ROOM)?;
    } else {
        member.copy(|chunk| file.write_all(chunk))?;
    }
    if let Some(time) = member.modified {
        file.set_modified(time).context(NO_ROOM)?;
    }
    Ok(())
}

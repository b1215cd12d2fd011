//! `<Full Name>_<id>_assignsubmission_file`, as a folder or with `_<file>` after it.

use super::label::{Label, file_name, is_number};
use crate::class::entry::Entry;

pub(super) fn read(entry: &Entry) -> Option<Label> {
    let (who, rest) = entry.name.split_once("_assignsubmission_")?;
    let (student, id) = match who.rsplit_once('_').filter(|(_, id)| is_number(id)) {
        Some((student, id)) => (student, Some(id.into())),
        // "Default group" has no id.
        None => (who.trim_end_matches('_'), None),
    };
    let own_name = rest.split_once('_').map(|(_, file)| file);
    let extension = rest.find('.').map(|dot| &rest[dot..]);
    let file = file_name(entry, own_name.or(extension).unwrap_or_default());
    Some(Label { student: student.into(), id, file, ..Label::default() })
}

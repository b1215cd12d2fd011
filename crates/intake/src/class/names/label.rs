//! What the name of one entry says.

use crate::class::entry::Entry;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::class) struct Label {
    pub student: String,
    pub id: Option<String>,
    /// Whether the id is only an alias.
    pub is_anonymous: bool,
    pub late: bool,
    /// Canvas's number for the file, which is higher for a later one.
    pub upload: Option<u64>,
    /// When its attempt was made, such as `2025-10-10 22:05`, perhaps with seconds.
    pub attempt: Option<String>,
    /// Whether it is named like a second download, as `game (1).py` is.
    pub is_a_numbered_copy: bool,

    /// The name that the student gave the file.
    pub file: String,
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// What is left of an entry's name, made safe: `..` must not become a path, nor `.py` a hidden file.
pub(super) fn file_name(entry: &Entry, rest: &str) -> String {
    let rest = rest.replace(['\\', ':'], "_");
    let is_unusable = rest.starts_with('.') || rest.is_empty() && !entry.is_a_folder;
    if is_unusable { format!("file{rest}") } else { rest }
}

//! Which student a row of `decisions.csv` is about.

use std::collections::HashMap;

use anyhow::{Result, bail};
use unicode_normalization::UnicodeNormalization;

use crate::record::state::State;
use tictactoe_common::text;
use tictactoe_gradebook::work::Work;

/// A spreadsheet shows a longer number as `1.23E+11`, and saves it so.
const LONGEST_ID: usize = 11;

/// The students, by all that a row may call them: exactly, and then loosely.
pub(super) struct Names<'a> {
    by_slug: HashMap<&'a str, &'a Work>,
    exact: HashMap<String, Vec<&'a Work>>,
    loose: HashMap<String, Vec<&'a Work>>,
}

impl<'a> Names<'a> {
    pub fn of(state: &'a State) -> Self {
        let mut names =
            Self { by_slug: HashMap::new(), exact: HashMap::new(), loose: HashMap::new() };
        for work in state.works() {
            names.by_slug.insert(&work.slug, work);
            // A name gains its id in brackets when a namesake joins the class.
            let bare = work.id.as_ref().and_then(|id| work.name.strip_suffix(&format!(" ({id})")));
            for name in [Some(work.name.as_str()), work.id.as_deref(), bare].into_iter().flatten() {
                let name = text::one_line(name);
                for (map, key) in [(&mut names.loose, loosely(&name)), (&mut names.exact, name)] {
                    let called = map.entry(key).or_default();
                    if called.iter().all(|other| other.slug != work.slug) {
                        called.push(work);
                    }
                }
            }
        }
        names
    }

    /// The version of the work that a row is about. A row that was copied from another
    /// student's is about the work as it is now, like one that names no version.
    pub fn version(&self, work: &Work, written: &str) -> Option<String> {
        let has_had = |work: &Work| {
            work.version().iter().chain(&work.earlier_versions).any(|it| it == written)
        };
        let is_copied = || !has_had(work) && self.by_slug.values().any(|other| has_had(other));
        work.version()
            .map(|now| if written.is_empty() || is_copied() { now } else { written.into() })
    }

    pub fn by_slug(&self, slug: &str) -> Option<&'a Work> {
        self.by_slug.get(slug).copied()
    }

    /// What the grader's own rows call a student: the id where that will do, as names change.
    pub fn label(&self, work: &Work) -> String {
        let id =
            work.id.as_deref().filter(|id| id.len() <= LONGEST_ID && self.find(id, "").is_ok());
        text::one_line(id.unwrap_or(&work.name))
    }

    pub fn find(&self, name: &str, version: &str) -> Result<&'a Work> {
        let called = self.exact.get(name).or_else(|| self.loose.get(&loosely(name)));
        let called = called.map_or(&[][..], Vec::as_slice);
        let same_work: Vec<&Work> =
            called.iter().copied().filter(|it| it.version().as_deref() == Some(version)).collect();
        match (called, &same_work[..]) {
            ([only], _) | (_, [only]) => Ok(only),
            _ if name.is_empty() => {
                bail!("the row names no student; give an ID or a name from gradebook.csv")
            }
            ([], _) => bail!(
                "`{}` is no student of this class; use an ID or a name from gradebook.csv",
                quoted(name)
            ),
            _ => {
                let names: Vec<String> = called.iter().map(|it| text::one_line(&it.name)).collect();
                bail!(
                    "`{}` may be {}; write the one that you mean",
                    quoted(name),
                    names.join(" or ")
                )
            }
        }
    }
}

/// Without letter case, extra spaces, or the zeros that a spreadsheet takes off a number.
fn loosely(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    let name = words.join(" ").nfc().collect::<String>().to_lowercase();
    name.parse::<u64>().map_or(name, |number| number.to_string())
}

pub(super) fn quoted(cell: &str) -> String {
    text::one_line(&text::clip(cell, 60))
}

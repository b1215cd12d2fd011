//! Which student a person means by a name or an id.

use std::collections::HashMap;

use anyhow::{Result, bail};
use tictactoe_common::text;
use unicode_normalization::UnicodeNormalization;

use super::items::quoted;
use super::student::Student;

/// A spreadsheet shows a longer number as `1.23E+11`, and saves it so.
const LONGEST_ID: usize = 11;

/// The slug and name of each student, by all that they may be called.
#[derive(Default)]
pub(super) struct Names {
    exact: Index,
    loose: Index,
    /// Former names, and what the roster calls them.
    other: Index,
}

type Index = HashMap<String, Vec<(String, String)>>;

impl Names {
    pub fn add(&mut self, student: &Student, other_names: &[&str]) {
        let insert = |index: &mut Index, called: String| {
            let students = index.entry(called).or_default();
            if students.iter().all(|(slug, _)| *slug != student.slug) {
                students.push((student.slug.clone(), text::one_line(&student.name)));
            }
        };
        // A name gains its id in brackets when a namesake joins the class.
        let bare =
            student.id.as_ref().and_then(|id| student.name.strip_suffix(&format!(" ({id})")));
        for name in [Some(student.name.as_str()), student.id.as_deref(), bare].into_iter().flatten()
        {
            insert(&mut self.exact, text::one_line(name));
            insert(&mut self.loose, loosely(name));
        }
        let former = student.former_names.iter().map(String::as_str);
        for name in former.chain([student.slug.as_str()]).chain(other_names.iter().copied()) {
            insert(&mut self.other, loosely(name));
        }
    }

    /// What a sheet calls a student: their id where that will do, since names change.
    pub fn label(&self, student: &Student) -> String {
        let candidates =
            [student.id.as_ref().filter(|id| id.len() <= LONGEST_ID), Some(&student.name)];
        let mut labels =
            candidates.into_iter().flatten().map(|label| text::one_line(label).trim().to_owned());
        labels
            .find(|label| self.find(label).is_ok_and(|slug| slug == student.slug))
            .unwrap_or(student.slug.clone())
    }

    /// The slugs of all who are called this.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.called(name).iter().map(|(slug, _)| slug.as_str())
    }

    /// The slug of the one student who is called this.
    pub fn find(&self, name: &str) -> Result<&str> {
        match self.called(name) {
            [(slug, _)] => Ok(slug),
            _ if name.is_empty() => {
                bail!("the row names no student; give an ID or a name from gradebook.csv")
            }
            [] => bail!(
                "`{}` is no student of this class; use an ID or a name from gradebook.csv",
                quoted(name)
            ),
            several => {
                let mut names: Vec<&str> = several.iter().map(|(_, name)| name.as_str()).collect();
                names.sort_unstable();
                bail!(
                    "`{}` may be {}; write the one that you mean",
                    quoted(name),
                    names.join(" or ")
                )
            }
        }
    }

    fn called(&self, name: &str) -> &[(String, String)] {
        let found = self.exact.get(name).or_else(|| {
            let name = loosely(name);
            self.loose.get(&name).or(self.other.get(&name))
        });
        found.map_or(&[], Vec::as_slice)
    }
}

/// Without letter case, extra spaces, or the zeros that a spreadsheet takes off a number.
fn loosely(name: &str) -> String {
    let name = text::one_line(name);
    let words: Vec<&str> = name.split_whitespace().collect();
    let name = words.join(" ").nfc().collect::<String>().to_lowercase();
    name.parse::<u64>().map_or(name, |number| number.to_string())
}

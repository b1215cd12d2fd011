//! The way back to the course: its roster, and the files that it imports.

mod canvas;
mod moodle;

use anyhow::{Result, bail};
use unicode_normalization::UnicodeNormalization;

use super::{Report, StudentResult};
use crate::sheet::Sheet;
use crate::work::System;
pub(super) use canvas::import as canvas_import;
use tictactoe_common::text;

/// A Canvas gradebook export, or a Moodle grading worksheet.
#[derive(Debug)]
pub struct Roster {
    sheet: Sheet,
    people: Vec<Person>,
    /// None for Canvas.
    moodle: Option<moodle::Columns>,
}

#[derive(Debug)]
struct Person {
    /// Their place among the rows of the sheet.
    row: usize,
    id: String,
    name: String,
    /// User names, student numbers and the like, which a file of theirs may be named after.
    aliases: Vec<String>,
    group: Option<String>,
}

impl Roster {
    /// Errors start with their line.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let sheet = Sheet::parse(bytes)?;
        if let Some(people) = canvas::people(&sheet)? {
            return Ok(Self { sheet, people, moodle: None });
        }
        let Some((people, columns)) = moodle::people(&sheet)? else {
            bail!(
                "1: this is no roster; give the CSV file from Canvas (Grades, Export) or from \
                 Moodle (Download grading worksheet), with at least one student"
            );
        };
        Ok(Self { sheet, people, moodle: Some(columns) })
    }

    fn system(&self) -> System {
        if self.moodle.is_some() { System::Moodle } else { System::Canvas }
    }

    /// Notes in the report who handed in nothing, and which grades will not arrive.
    pub fn compare(&self, report: &mut Report) {
        let pairs = self.pairs(report);
        let is_paired = |graded: &&StudentResult| pairs.iter().any(|(_, it)| it.key == graded.key);
        let strangers = report.submissions.iter().filter(|graded| !is_paired(graded));
        let mut warnings: Vec<String> = strangers
            .map(|it| {
                format!(
                    "{} is not in the roster, or not just once; check that grade by hand",
                    it.name
                )
            })
            .collect();
        warnings.extend(match &self.moodle {
            Some(columns) => moodle::warnings(&self.sheet, columns, &pairs),
            None => canvas::warning(&self.sheet, &report.title).into_iter().collect(),
        });
        let absent = self.people.iter().filter(|it| pairs.iter().all(|pair| pair.0.row != it.row));
        let mut missing: Vec<String> = absent.map(|it| text::one_line(&it.name)).collect();
        if pairs.is_empty() {
            missing.clear();
            warnings = vec!["no submission is in the roster; is it this assignment's?".into()];
        }
        report.missing = missing;
        report.warnings.extend(warnings);
    }

    /// The name and bytes of each file for Moodle. `pages` are the students', by their paths.
    pub(super) fn moodle_files(
        &self,
        report: &Report,
        pages: &[(String, Vec<u8>)],
    ) -> Result<Vec<(String, Vec<u8>)>> {
        let Some(columns) = &self.moodle else { return Ok(Vec::new()) };
        let pairs = self.pairs(report);
        Ok(vec![
            ("moodle.csv".into(), moodle::worksheet(&self.sheet, columns, &pairs)?),
            ("feedback.zip".into(), moodle::feedback(&pairs, pages)?),
        ])
    }

    /// Each person with their work. Ids come first; a name counts only where it leaves no doubt.
    fn pairs<'a>(&'a self, report: &'a Report) -> Vec<Pair<'a>> {
        let (with_id, without): (Vec<&StudentResult>, Vec<&StudentResult>) =
            report.submissions.iter().partition(|it| it.system == Some(self.system()));
        let mut pairs: Vec<Pair> = Vec::new();
        for graded in with_id {
            // A group's id is from another series than its members', and may equal a stranger's.
            let is_a_member = |person: &&Person| person.group.as_ref() == Some(&graded.name);
            let is_a_group = self.people.iter().any(|person| is_a_member(&person));
            let own = self.people.iter().filter(|person| {
                if is_a_group {
                    is_a_member(person)
                } else {
                    Some(&person.id) == graded.id.as_ref()
                }
            });
            pairs.extend(own.map(|person| (person, graded)));
        }
        let spellings: Vec<Vec<String>> = self.people.iter().map(Person::spellings).collect();
        let by_name: Vec<Pair> = (without.into_iter())
            .filter_map(|graded| {
                let name = letters(&graded.name);
                let mut named =
                    self.people.iter().zip(&spellings).filter(|it| it.1.contains(&name));
                let (person, _) = named.next()?;
                named.next().is_none().then_some((person, graded))
            })
            .collect();
        let is_alone = |(person, _): &&Pair| {
            pairs.iter().chain(&by_name).filter(|other| other.0.row == person.row).count() == 1
        };
        let certain: Vec<Pair> = by_name.iter().filter(is_alone).copied().collect();
        [pairs, certain].concat()
    }
}

type Pair<'a> = (&'a Person, &'a StudentResult);

impl Person {
    fn spellings(&self) -> Vec<String> {
        let halves = self.name.split_once(',').or(self.name.rsplit_once(' '));
        let turned = halves.map(|(one, other)| format!("{other}{one}"));
        let mailboxes = self.aliases.iter().filter_map(|it| Some(it.split_once('@')?.0));
        let own = [&self.name].into_iter().chain(&turned).chain(&self.aliases).map(String::as_str);
        own.chain(mailboxes).map(letters).filter(|it| !it.is_empty()).collect()
    }
}

/// A name without its case, accents, spaces and punctuation.
fn letters(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

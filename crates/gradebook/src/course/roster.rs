//! Reading a roster, and finding whose a submission is.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tictactoe_common::{files, text};
use tictactoe_intake::personal_words;
use unicode_normalization::UnicodeNormalization;

use super::model::System;
use super::model::{Person, Who};
use crate::decided::number;
use crate::sheet::{Row, Sheet};

/// How many rows of titles may stand above the heading.
const MOST_TITLE_ROWS: usize = 10;

/// A Canvas gradebook export, or a Moodle grading worksheet.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(super) sheet: Sheet,
    /// None for Canvas.
    pub(super) moodle: Option<MoodleColumns>,
    /// The maximum in a Moodle worksheet, unless it is graded on a scale.
    pub(super) moodle_maximum: Option<f64>,
    people: Vec<Person>,
    test_students: Vec<Person>,
    by_id: HashMap<String, usize>,
    by_full_name: Index,
    by_last_name: Index,
    by_first_name: Index,
    by_group: Index,
}

/// Places in the list of people, by the [`letters`] of a name.
type Index = HashMap<String, BTreeSet<usize>>;

/// Whose a submission is.
#[derive(Clone, Debug, PartialEq)]
pub enum Owner<'a> {
    /// One student's.
    Person(&'a Person),
    /// The work of a Moodle group with these members.
    Group(Vec<&'a Person>),
    /// Perhaps one of these students', if any. The instructor has to say.
    Unsure(Vec<&'a Person>),
    /// The work of Canvas's test student.
    TestStudent,
    /// Nobody in the roster fits.
    Nobody,
}

impl Roster {
    /// Reads a roster as a spreadsheet may have saved it. Errors start with their line.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut sheet = Sheet::parse(bytes)?;
        sheet.rows.retain(|row| !row.is_blank());
        for _ in 0..=MOST_TITLE_ROWS.min(sheet.rows.len()) {
            if let Some(people) = canvas_people(&sheet)? {
                return Self::new(sheet, None, people);
            }
            if let Some(columns) = MoodleColumns::of(&sheet) {
                let people = moodle_people(&sheet, &columns)?;
                return Self::new(sheet, Some(columns), people);
            }
            if !sheet.rows.is_empty() {
                sheet.heading = sheet.rows.remove(0);
            }
        }
        bail!(
            "1: this is no roster; give the CSV file from Canvas (Grades, Export) or from Moodle \
             (Download grading worksheet), with at least one student"
        )
    }

    fn new(sheet: Sheet, moodle: Option<MoodleColumns>, mut all: Vec<Person>) -> Result<Self> {
        // Exports of two sections that were joined may both have a student.
        let mut seen = HashSet::new();
        all.retain(|person| seen.insert((person.id.clone(), person.name.clone())));
        let (test_students, people) =
            all.into_iter().partition(|person| person.is_the_test_student);
        let moodle_maximum = match &moodle {
            Some(columns) => columns.read_maximum(&sheet)?,
            None => None,
        };
        let mut roster = Self {
            sheet,
            moodle_maximum,
            moodle,
            people,
            test_students,
            by_id: HashMap::new(),
            by_full_name: Index::new(),
            by_last_name: Index::new(),
            by_first_name: Index::new(),
            by_group: Index::new(),
        };
        for (place, person) in roster.people.iter().enumerate() {
            let row = &roster.sheet.rows[person.row];
            if let Some(other) = roster.by_id.insert(person.id.clone(), place) {
                let first = roster.sheet.rows[roster.people[other].row].line;
                bail!("{}: the id {} is on line {first} too; keep one row", row.line, person.id);
            }
            let add = |index: &mut Index, name: &str| {
                let key = letters(name);
                if !key.is_empty() {
                    index.entry(key).or_default().insert(place);
                }
            };
            for (first, last) in first_and_last(&person.name) {
                add(&mut roster.by_full_name, &format!("{first} {last}"));
                add(&mut roster.by_full_name, &format!("{last} {first}"));
                add(&mut roster.by_first_name, first);
                add(&mut roster.by_last_name, last);
            }
            add(&mut roster.by_full_name, &person.name);
            for alias in &person.aliases {
                add(&mut roster.by_full_name, alias);
                add(&mut roster.by_full_name, alias.split('@').next().unwrap_or_default());
            }
            for column in roster.moodle.iter().flat_map(MoodleColumns::possible_groups) {
                add(&mut roster.by_group, row.cell(column));
            }
        }
        Ok(roster)
    }

    /// The system that it came from.
    pub fn system(&self) -> System {
        if self.moodle.is_some() { System::Moodle } else { System::Canvas }
    }

    /// The students, in the roster's order.
    pub fn people(&self) -> &[Person] {
        &self.people
    }

    /// The student with this id.
    pub fn person(&self, id: &str) -> Option<&Person> {
        self.by_id.get(id).map(|&place| &self.people[place])
    }

    pub(super) fn test_student(&self, id: &str) -> Option<&Person> {
        self.test_students.iter().find(|person| person.id == id)
    }

    pub(super) fn row(&self, person: &Person) -> &Row {
        &self.sheet.rows[person.row]
    }

    /// Finds whose a submission is: by its id if that is from the same system, and else by its name.
    pub fn identify(&self, who: &Who) -> Owner<'_> {
        let id = match who.id {
            Some(id) if who.system == Some(self.system()) => id,
            _ => {
                return self.group_called(who.name).unwrap_or_else(|| self.person_called(who.name));
            }
        };
        // Namesakes have their id after their name.
        let name = who.name.strip_suffix(&format!(" ({id})")).unwrap_or(who.name);
        match (&self.moodle, self.person(id)) {
            (Some(columns), person) => self.identify_on_moodle(columns, name, person),
            (None, Some(person)) => Owner::Person(person),
            (None, None) if self.test_student(id).is_some() => Owner::TestStudent,
            (None, None) => Owner::Nobody,
        }
    }

    /// Moodle numbers groups and participants separately, and a download does not say which it
    /// means. So a participant's number counts only together with their name.
    fn identify_on_moodle<'a>(
        &'a self,
        columns: &MoodleColumns,
        name: &str,
        numbered: Option<&'a Person>,
    ) -> Owner<'a> {
        let is_theirs = |person: &&Person| {
            let (in_download, in_roster) = (words(name), words(&person.name));
            // Anonymous work is called "Participant", as the identifier is.
            let identifier = letters(self.row(person).cell(columns.identifier));
            identifier == format!("{}{}", letters(name), person.id)
                || letters(name) == letters(&person.name)
                || (!in_roster.is_empty() && in_roster.is_subset(&in_download))
                || (in_download.len() > 1 && in_download.is_subset(&in_roster))
        };
        match (self.group_called(name), numbered.filter(is_theirs)) {
            (Some(group), _) if columns.group.is_some() => group,
            (_, Some(person)) => Owner::Person(person),
            (Some(group), None) => group,
            (None, None) if numbered.is_some() || columns.group.is_some() => {
                Owner::Unsure(numbered.into_iter().collect())
            }
            (None, None) => Owner::Nobody,
        }
    }

    /// A download spells `Team_1` as `Team 1`, and drops what a file's name cannot hold.
    fn group_called(&self, name: &str) -> Option<Owner<'_>> {
        let columns = self.moodle.as_ref()?;
        let key = letters(name);
        let mut groups: HashMap<&str, Vec<&Person>> = HashMap::new();
        let candidates = self.people_at(self.by_group.get(&key)?);
        for &person in &candidates {
            let mut cells = columns.possible_groups().map(|column| self.row(person).cell(column));
            groups.entry(cells.find(|cell| letters(cell) == key)?).or_default().push(person);
        }
        if groups.len() > 1 {
            groups.retain(|group, _| group.replace('_', " ") == name);
        }
        Some(match groups.len() {
            1 => Owner::Group(groups.into_values().next()?),
            _ => Owner::Unsure(candidates),
        })
    }

    fn person_called(&self, name: &str) -> Owner<'_> {
        let stem = letters(&files::stem(Path::new(name)));
        // Project 3 asks for `TicTacToe<last name>.117`.
        let after_tictactoe = stem.strip_prefix("tictactoe");
        let spellings = [
            letters(name),
            after_tictactoe.unwrap_or(&stem).to_owned(),
            letters(&personal_words(name).concat()),
        ];
        let find = |index: &Index| {
            spellings.iter().find_map(|spelling| index.get(spelling)).cloned().unwrap_or_default()
        };
        let (full, last, first) =
            (find(&self.by_full_name), find(&self.by_last_name), find(&self.by_first_name));
        // `kim.py` may be the login of one student, and the last or first name of others.
        let mut fitting: BTreeSet<usize> = full.union(&last).copied().collect();
        let is_exact = !fitting.is_empty();
        if after_tictactoe.is_none() || !is_exact {
            fitting.extend(first);
        }
        if fitting.is_empty() {
            fitting = self.with_last_name_in(&spellings[2]);
        }
        match self.people_at(&fitting)[..] {
            [] => Owner::Nobody,
            [person] if is_exact => Owner::Person(person),
            ref several => Owner::Unsure(several.to_vec()),
        }
    }

    /// Those whose last name the text begins or ends with, as `jkim` does with Kim.
    fn with_last_name_in(&self, text: &str) -> BTreeSet<usize> {
        const SHORTEST: usize = 3;
        let halves = text.char_indices().flat_map(|(index, _)| [&text[..index], &text[index..]]);
        let names = halves.filter(|half| half.len() >= SHORTEST);
        names.filter_map(|name| self.by_last_name.get(name)).flatten().copied().collect()
    }

    fn people_at(&self, places: &BTreeSet<usize>) -> Vec<&Person> {
        places.iter().map(|&place| &self.people[place]).collect()
    }
}

/// A name without its case, accents, spaces and punctuation.
pub(super) fn letters(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn words(name: &str) -> BTreeSet<String> {
    name.split([' ', ',', '_', '-']).map(letters).filter(|word| !word.is_empty()).collect()
}

/// Each way to split a name into a first and a last name. Only a comma leaves no doubt.
fn first_and_last(name: &str) -> Vec<(&str, &str)> {
    match name.split_once(',') {
        Some((last, first)) => vec![(first, last)],
        None => name.match_indices(' ').map(|(index, _)| name.split_at(index)).collect(),
    }
}

/// None if the sheet is no gradebook export. Errors start with their line.
fn canvas_people(sheet: &Sheet) -> Result<Option<Vec<Person>>> {
    const TEST_STUDENT: [&str; 2] = ["studenttest", "teststudent"];
    let columns = |headings: [&str; 3]| -> Vec<usize> {
        headings.iter().filter_map(|heading| sheet.column(heading)).collect()
    };
    let names = columns(["Student", "LastName", "FirstName"]);
    let aliases = columns(["ID", "SIS User ID", "SIS Login ID"]);
    let Some(id) = sheet.column("ID") else { return Ok(None) };
    if names.is_empty() {
        return Ok(None);
    }
    let mut people = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        // Rows such as "Points Possible" have no id. Joined exports repeat the heading.
        if row.cell(id).is_empty() || row.cells == sheet.heading.cells {
            continue;
        }
        // Some programs save a column of numbers with gaps as `101.0`.
        let id = row.cell(id).strip_suffix(".0").unwrap_or(row.cell(id));
        ensure!(
            id.parse::<u64>().is_ok(),
            "{}: the ID in this row is no whole number; export the gradebook again",
            row.line
        );
        let cells = |columns: &[usize]| -> Vec<String> {
            columns.iter().map(|&column| row.cell(column).to_owned()).collect()
        };
        let name = text::one_line(&cells(&names).join(", "));
        people.push(Person {
            id: id.into(),
            is_the_test_student: TEST_STUDENT.contains(&letters(&name).as_str()),
            name,
            row: index,
            aliases: cells(&aliases),
        });
    }
    Ok(if people.is_empty() { None } else { Some(people) })
}

/// Where things are in a worksheet. Moodle translates the headings, so a column that lacks its
/// English heading is found by its place and its contents.
#[derive(Clone, Debug)]
pub(super) struct MoodleColumns {
    identifier: usize,
    name: usize,
    /// Known only by its heading. Only an assignment for groups has it.
    pub group: Option<usize>,
    pub grade: usize,
    /// Holds the most points, or the words of a scale.
    maximum: usize,
    can_be_changed: Option<usize>,
    pub feedback: Option<usize>,
}

const GROUP_HEADINGS: [&str; 6] = ["Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep"];
const WORDS_FOR_NO: [&str; 5] = ["no", "nein", "non", "não", "nee"];

impl MoodleColumns {
    fn of(sheet: &Sheet) -> Option<Self> {
        let (first, width) = (sheet.rows.first()?, sheet.heading.cells.len());
        let identifier = sheet.column("Identifier").unwrap_or(0);
        participant_number(first.cell(identifier))?;

        // All rows have the same maximum, or the same lines of a scale, straight after the grade.
        let is_the_maximum = |&column: &usize| {
            let is_a_scale = first.cell(column).contains('\n');
            let is_a_grade = |cell: &str| is_a_scale || cell.is_empty() || number(cell).is_some();
            (is_a_scale || number(first.cell(column)).is_some_and(|points| points > 0.0))
                && sheet.rows.iter().all(|row| {
                    row.cell(column) == first.cell(column) && is_a_grade(row.cell(column - 1))
                })
        };
        let by_heading = sheet.column("Maximum grade").or(sheet.column("Scale"));
        // A student's online text and the comments, which may have several lines too, come last.
        let maximum = by_heading.or_else(|| (2..width.saturating_sub(2)).rfind(is_the_maximum))?;

        // With hidden identities, the status follows the identifier at once.
        let is_anonymous = sheet.column("Status") == Some(identifier + 1);
        let says_no = |&column: &usize| sheet.rows.iter().any(|row| is_no(row.cell(column)));
        // The comments follow "Last modified (grade)".
        let has_brackets = |column| sheet.heading.cell(column).contains(['(', '（']);
        let ends_in_comments =
            width > maximum + 2 && has_brackets(width - 2) && !has_brackets(width - 1);
        Some(Self {
            identifier,
            name: sheet.column("Full name").unwrap_or(identifier + usize::from(!is_anonymous)),
            group: GROUP_HEADINGS.into_iter().find_map(|heading| sheet.column(heading)),
            grade: sheet.column("Grade").or(maximum.checked_sub(1))?,
            maximum,
            can_be_changed: sheet
                .column("Grade can be changed")
                .or_else(|| (maximum + 1..width).take(2).find(says_no)),
            feedback: sheet.column("Feedback comments").or(ends_in_comments.then(|| width - 1)),
        })
    }

    /// In other languages, the group is just before the grade, or before the marker and the grade.
    fn possible_groups(&self) -> std::ops::Range<usize> {
        match self.group {
            Some(column) => column..column + 1,
            // The name and the status come first.
            None => self.grade.saturating_sub(2).max(self.name + 2)..self.grade,
        }
    }

    /// None for an assignment that is graded on a scale. Errors start with their line.
    fn read_maximum(&self, sheet: &Sheet) -> Result<Option<f64>> {
        let first = &sheet.rows[0];
        if sheet.column("Scale") == Some(self.maximum) || first.cell(self.maximum).contains('\n') {
            return Ok(None);
        }
        let points = number(first.cell(self.maximum)).with_context(|| {
            format!("{}: the maximum grade is no number; download the worksheet again", first.line)
        })?;
        Ok(Some(points))
    }

    pub fn is_locked(&self, row: &Row) -> bool {
        self.can_be_changed.is_some_and(|column| is_no(row.cell(column)))
    }
}

fn is_no(cell: &str) -> bool {
    WORDS_FOR_NO.contains(&cell.to_lowercase().as_str())
}

/// Errors start with their line.
fn moodle_people(sheet: &Sheet, columns: &MoodleColumns) -> Result<Vec<Person>> {
    let mut people = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        if row.cells == sheet.heading.cells {
            continue;
        }
        let id = participant_number(row.cell(columns.identifier)).with_context(|| {
            format!(
                "{}: this row has no identifier such as `Participant 201`; download the worksheet \
                 again",
                row.line
            )
        })?;
        let between = (columns.name + 1..columns.grade).map(|column| row.cell(column).to_owned());
        people.push(Person {
            id: id.into(),
            name: text::one_line(row.cell(columns.name)),
            row: index,
            aliases: between.collect(),
            is_the_test_student: false,
        });
    }
    Ok(people)
}

/// The number of `Participant 201`.
fn participant_number(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &identifier[word.len()..];
    (!word.is_empty() && !number.is_empty()).then_some(number)
}

//! Stand-ins for Canvas and Moodle. They apply the rules of the two systems' importers, as read from
//! `gradebook_importer.rb`, `infer_comment_context_from_filename`, `mod/assign/feedback/offline`
//! and `importziplib.php`, so that a test can ask what a file does to a course.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

fn table(text: &str) -> Vec<Vec<String>> {
    // Moodle refuses rows of different lengths, and so does this reader.
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

fn write_table(rows: Vec<Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

pub fn unzip(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).unwrap();
        let mut contents = Vec::new();
        file.read_to_end(&mut contents).unwrap();
        files.push((file.name().unwrap().into_owned(), contents));
    }
    files
}

/// A Canvas gradebook with one assignment, whose id is 5009.
pub struct Canvas {
    rows: Vec<Vec<String>>,
}

impl Canvas {
    const ID: usize = 1;
    const GRADE: usize = 5;

    pub fn from_export(text: &str) -> Self {
        Self { rows: table(text) }
    }

    pub fn export(&self) -> String {
        write_table(self.rows.clone())
    }

    pub fn set(&mut self, id: &str, grade: &str) {
        let row = self.rows.iter_mut().find(|row| row[Self::ID] == id).expect("a known student");
        row[Self::GRADE] = grade.to_owned();
    }

    /// Such as `101=EX 102=46`, for the cells that are not empty.
    pub fn grades(&self) -> String {
        let students = self.rows.iter().filter(|row| row[Self::ID].parse::<u64>().is_ok());
        let graded = students.filter(|row| !row[Self::GRADE].is_empty());
        let cells = graded.map(|row| format!("{}={}", row[Self::ID], row[Self::GRADE]));
        cells.collect::<Vec<_>>().join(" ")
    }

    /// Each row replaces its student's cell, also with a blank and also over an excuse.
    pub fn import(&mut self, text: &str) {
        let rows = table(text);
        let heading = &rows[0];
        assert!(heading[0].contains("Student") && heading[1].contains("ID"), "invalid header row");
        assert!(heading[2].contains("Section"), "invalid header row");
        assert!(heading.len() == 4 && heading[3].ends_with(" (5009)"), "another assignment");
        for row in &rows[1..] {
            assert!(!row[0].contains("Points Possible"), "this changes the maximum");
            self.set(&row[1], row[3].trim());
        }
    }

    /// The file that each student gets from Re-Upload Submissions. `uploads` are the user id and
    /// attachment id of each file in a current submission.
    pub fn reupload(zip: &[u8], uploads: &[(&str, &str)]) -> BTreeMap<String, Vec<u8>> {
        let mut comments = BTreeMap::new();
        for (name, contents) in unzip(zip) {
            let parts: Vec<&str> = name.split('_').collect();
            let numbers: Vec<&str> =
                parts.iter().copied().filter(|part| part.parse::<u64>().is_ok()).collect();
            let is_a_link = parts[parts.len() - 1].starts_with("link") || name.starts_with("._");
            assert!(!is_a_link && uploads.contains(&(numbers[0], numbers[1])), "{name} is ignored");
            comments.insert(numbers[0].to_owned(), contents);
        }
        comments
    }
}

/// A Moodle assignment, in English.
pub struct Moodle {
    heading: Vec<String>,
    rows: Vec<Vec<String>>,
    /// Stands in for the dates: each change is at a later minute.
    clock: u32,
}

impl Moodle {
    pub fn from_worksheet(text: &str) -> Self {
        let mut rows = table(text);
        Self { heading: rows.remove(0), rows, clock: 0 }
    }

    /// A download has the comments without their HTML.
    pub fn worksheet(&self) -> String {
        let mut rows = self.rows.clone();
        for row in &mut rows {
            let comments = &mut row[column(&self.heading, "Feedback comments")];
            *comments = comments.replace("<p>", "").replace("</p>", "");
        }
        write_table([vec![self.heading.clone()], rows].concat())
    }

    fn place(&self, id: &str) -> usize {
        self.rows
            .iter()
            .position(|row| row[0] == format!("Participant {id}"))
            .expect("a participant")
    }

    pub fn cell(&self, id: &str, heading: &str) -> &str {
        &self.rows[self.place(id)][column(&self.heading, heading)]
    }

    pub fn set(&mut self, id: &str, heading: &str, value: &str) {
        let place = self.place(id);
        self.clock += 1;
        self.rows[place][column(&self.heading, heading)] = value.to_owned();
        self.rows[place][column(&self.heading, "Last modified (grade)")] = self.clock.to_string();
    }

    /// Such as `10=46.00 11=46.00`, for the cells that are not empty.
    pub fn grades(&self) -> String {
        let grade = column(&self.heading, "Grade");
        let graded = self.rows.iter().filter(|row| !row[grade].is_empty());
        let cells = graded.map(|row| format!("{}={}", &row[0]["Participant ".len()..], row[grade]));
        cells.collect::<Vec<_>>().join(" ")
    }

    /// `allow_updates` is the box that lets an upload change what is newer in Moodle.
    pub fn upload(&mut self, text: &str, allow_updates: bool) {
        let rows = table(text);
        let [identifier, grade, modified, comments] =
            ["Identifier", "Grade", "Last modified (grade)", "Feedback comments"]
                .map(|heading| column(&rows[0], heading));
        for row in &rows[1..] {
            let id = &row[identifier]["Participant ".len()..];
            let minute = |cell: &str| cell.parse::<u32>().unwrap_or(0);
            if minute(self.cell(id, "Last modified (grade)")) > minute(&row[modified])
                && !allow_updates
            {
                continue;
            }
            let maximum: f64 = self.cell(id, "Maximum grade").parse().unwrap();
            if let Ok(points) = row[grade].parse::<f64>()
                && (0.0..=maximum).contains(&points)
                && self.cell(id, "Grade can be changed") == "Yes"
            {
                self.set(id, "Grade", &format!("{points:.2}"));
            }
            if row[comments] != self.cell(id, "Feedback comments") {
                self.set(id, "Feedback comments", &row[comments]);
            }
        }
    }

    /// The file that each participant gets from a zip of feedback. In an assignment for groups, a
    /// folder's number is that of one of the `groups`, which are given by id and name.
    pub fn upload_feedback(
        &self,
        zip: &[u8],
        groups: &[(&str, &str)],
    ) -> BTreeMap<String, Vec<u8>> {
        let mut received = BTreeMap::new();
        for (path, contents) in unzip(zip) {
            let (folder, file) = path.split_once('/').unwrap();
            let parts: Vec<&str> = folder.splitn(5, '_').collect();
            assert!(parts[2..] == ["assignsubmission", "file"] && !file.starts_with(['.', '~']));
            for row in &self.rows {
                let id = &row[0]["Participant ".len()..];
                let is_theirs = match groups {
                    [] => id == parts[1],
                    _ => groups.contains(&(parts[1], self.cell(id, "Group"))),
                };
                if is_theirs {
                    received.insert(id.to_owned(), contents.clone());
                }
            }
        }
        received
    }
}

/// Moodle wants each heading spelled exactly.
fn column(heading: &[String], name: &str) -> usize {
    heading.iter().position(|cell| cell == name).unwrap_or_else(|| panic!("no column {name}"))
}

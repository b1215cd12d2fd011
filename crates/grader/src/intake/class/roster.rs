//! Which entry of a class is whose.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::Kind;
use super::names::{self, Label, System};
use crate::intake::submission::{self, archive};
use crate::{Submission, files, source};

/// What an instructor keeps beside the submissions.
const PAPERWORK: [&str; 10] =
    ["txt", "md", "csv", "tsv", "html", "json", "toml", "log", "ini", "xml"];

/// A file or folder at the top of a class.
pub(super) struct Entry {
    /// Empty for a refused entry of a zip that is nobody's.
    pub path: PathBuf,
    pub problem: Option<String>,
}

/// A file or folder of a class that is in no submission.
#[derive(Clone, Debug)]
pub(crate) struct Stray {
    pub name: String,
    /// A clause in lower case, such as "an earlier attempt of student-a".
    pub reason: String,
    /// Whether it may be somebody's work, which then has no grade.
    pub looks_like_a_program: bool,
}

impl Stray {
    fn of(entry: Entry) -> Self {
        let name = entry.problem.unwrap_or(files::name(&entry.path));
        let reason = "its name is no student's".into();
        Self { name, reason, looks_like_a_program: may_be_work(&entry.path) }
    }
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    pub kind: Kind,
    /// In the order of the students' names.
    pub submissions: Vec<Submission>,
    /// The entries that are nobody's.
    pub strays: Vec<Stray>,
    pub is_from_canvas: bool,
}

impl Roster {
    pub fn of(entries: Vec<Entry>, kind: Option<Kind>) -> Self {
        let name = |entry: &Entry| files::name(&entry.path).nfc().collect::<String>();
        let labels: Vec<Option<Label>> = entries
            .iter()
            .map(|entry| names::parse(&name(entry)).filter(|_| kind != Some(Kind::Plain)))
            .collect();
        let others = entries
            .iter()
            .zip(&labels)
            .filter(|(entry, label)| label.is_none() && may_be_work(&entry.path));
        let is_a_download = labels.iter().flatten().count() >= others.count().max(1);

        let mut roster = Self::default();
        let mut students: BTreeMap<String, Vec<(Label, Entry)>> = BTreeMap::new();
        for (entry, label) in entries.into_iter().zip(labels) {
            match label.or_else(|| (!is_a_download).then(|| plain(&entry.path, &name(&entry)))) {
                Some(label) => students
                    .entry(label.id.clone().unwrap_or(label.student.clone()))
                    .or_default()
                    .push((label, entry)),
                None => roster.strays.push(Stray::of(entry)),
            }
        }
        for own in students.into_values() {
            match own[0].0.system {
                System::Canvas | System::Anonymous => roster.kind = Kind::Canvas,
                System::Moodle => roster.kind = Kind::Moodle,
                System::Plain => {}
            }
            roster.is_from_canvas |= own[0].0.system == System::Canvas;
            if own[0].0.system != System::Plain
                || own.iter().any(|(_, entry)| may_be_work(&entry.path))
            {
                roster.submissions.push(gather(own));
            } else {
                roster.strays.extend(own.into_iter().map(|(_, entry)| Stray::of(entry)));
            }
        }
        roster.tell_namesakes_apart();
        roster
    }

    fn tell_namesakes_apart(&mut self) {
        self.submissions.sort_by_key(|it| (it.name.to_lowercase(), it.name.clone()));
        for namesakes in
            self.submissions.chunk_by_mut(|a, b| a.name == b.name).filter(|it| it.len() > 1)
        {
            for submission in namesakes {
                submission.name.extend(submission.id.iter().map(|id| format!(" ({id})")));
            }
        }
    }
}

fn may_be_work(path: &Path) -> bool {
    let is_paperwork =
        submission::is_document(path) || PAPERWORK.contains(&files::extension(path).as_str());
    let is_a_renamed_zip = || archive::is_zip(path) && !submission::is_document(path);
    let is_a_note = files::stem(path).eq_ignore_ascii_case("readme");
    path.file_name().is_some()
        && (path.is_dir()
            || source::is_source(path)
            || !is_paperwork && !is_a_note
            || is_a_renamed_zip())
}

/// In a plain folder, `jo`, `jo.py` and `jo.pdf` are all Jo's.
fn plain(path: &Path, name: &str) -> Label {
    let mut student = PathBuf::from(name);
    if !path.is_dir() {
        student.set_extension("");
        if source::is_source(&student)
            || ["zip", "tar"].contains(&files::extension(&student).as_str())
        {
            student.set_extension("");
        }
    }
    Label { student: files::name(&student), file: name.to_owned(), ..Label::default() }
}

/// One student's submission. Of two uploads under one name, the later counts.
fn gather(mut own: Vec<(Label, Entry)>) -> Submission {
    own.sort_by_key(|(label, _)| std::cmp::Reverse(label.upload));
    let (latest, _) = &own[0];
    let mut submission = Submission {
        name: latest.student.clone(),
        key: latest.id.clone().unwrap_or(latest.student.clone()),
        id: latest.id.clone(),
        late: latest.late,
        ..Submission::default()
    };
    for (label, entry) in own {
        let is_replaced = label.upload > 0
            && submission.parts.iter().any(|(_, file)| file.eq_ignore_ascii_case(&label.file));
        if !is_replaced {
            submission.late |= label.late;
            submission.problem = submission.problem.or(entry.problem);
            submission.parts.push((entry.path, label.file));
        }
    }
    submission
}

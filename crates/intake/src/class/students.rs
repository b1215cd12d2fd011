//! Grouping the entries of a class into one submission for each student.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use tictactoe_common::files;

use super::entry::{Entry, Stray};
use super::listing::Listing;
use super::names::{self, Kind, Numbering, ParsedName};
use super::sections;
use crate::file_type::FileType;
use crate::question::Question;
use crate::submission::{Part, RECEIPT, Submission};

/// A folder with this many separate programs is asked about, whatever the rest of the class is like.
const MANY_PROGRAMS: usize = 4;

/// An entry, and what its name says.
#[derive(Debug)]
struct Upload {
    name: ParsedName,
    entry: Entry,
}

/// Each entry of a class ends up in one submission, or among the strays.
#[derive(Debug, Default)]
pub(super) struct Students {
    pub kind: Kind,
    pub is_anonymous: bool,
    pub submissions: Vec<Submission>,
    pub strays: Vec<Stray>,
    /// The strays that would be submissions if a student had their name.
    lone_documents: Vec<Vec<Upload>>,
    private: Vec<PathBuf>,
}

impl Students {
    pub fn of(listing: Listing, kind: Option<Kind>, private: Vec<PathBuf>) -> Self {
        let kind = kind.unwrap_or_else(|| names::kind_of(&listing.entries));
        let mut students = Self { kind, strays: listing.strays, private, ..Self::default() };
        let mut groups = students.group(listing.entries);
        if kind == Kind::Plain {
            students.set_lone_documents_aside(&mut groups);
        }
        for uploads in groups {
            students.add(uploads);
        }
        if kind == Kind::Plain {
            students.ask_about_folders_of_programs();
        }
        students.drop_shared_ids();
        students.tell_namesakes_apart();
        students.strays.sort_by_key(|stray| (!stray.looks_like_a_program, stray.name.clone()));
        students
    }

    pub fn adopt_documents(&mut self, is_a_student: impl Fn(&str) -> bool) {
        let is_theirs = |uploads: &mut Vec<Upload>| is_a_student(&uploads[0].name.student);
        let adopted: Vec<_> = self.lone_documents.extract_if(.., is_theirs).collect();
        for uploads in adopted {
            self.strays
                .retain(|stray| uploads.iter().all(|upload| upload.entry.name != stray.name));
            self.add(uploads);
        }
        self.tell_namesakes_apart();
    }

    /// Returns each student's entries, sorted by id.
    fn group(&mut self, entries: Vec<Entry>) -> Vec<Vec<Upload>> {
        let mut groups: BTreeMap<_, Vec<Upload>> = BTreeMap::new();
        for (name, entry) in names::parse(self.kind, &entries).into_iter().zip(entries) {
            let Some(name) = name else {
                self.strays.push(entry.stray(format!("its name is no student's in {}", self.kind)));
                continue;
            };
            self.is_anonymous |= name.is_anonymous;
            let student = (name.id.clone(), name.student.clone(), entry.section.clone());
            groups.entry(student).or_default().push(Upload { name, entry });
        }
        groups.into_values().collect()
    }

    /// Among programs, a lone document is more likely the instructor's than a student's. A class
    /// of mostly documents has handed in its designs.
    fn set_lone_documents_aside(&mut self, groups: &mut Vec<Vec<Upload>>) {
        let has_a_program =
            |uploads: &[Upload]| uploads.iter().any(|upload| upload.entry.may_be_a_program);
        let has_a_write_up = |uploads: &[Upload]| {
            uploads.iter().any(|upload| FileType::of(&upload.entry.path) == FileType::Document)
        };
        let programs = groups.iter().filter(|uploads| has_a_program(uploads)).count();
        let write_ups =
            groups.iter().filter(|uploads| !has_a_program(uploads) && has_a_write_up(uploads));
        let are_designs = write_ups.count() > 2 * programs;
        let is_lone = |uploads: &mut Vec<Upload>| {
            !(has_a_program(uploads) || (are_designs && has_a_write_up(uploads)))
        };
        self.lone_documents = groups.extract_if(.., is_lone).collect();
        for upload in self.lone_documents.iter().flatten() {
            self.strays.push(upload.entry.stray("it is no program, and none has its name"));
        }
    }

    /// Adds the submission of one student, who has at least one upload.
    fn add(&mut self, uploads: Vec<Upload>) {
        let ParsedName { student, id, .. } = uploads[0].name.clone();
        let last_attempt = last_attempt(&uploads);
        let (mut latest, earlier): (Vec<_>, Vec<_>) = uploads
            .into_iter()
            .partition(|upload| last_attempt.is_none() || upload.name.attempt == last_attempt);
        if self.kind == Kind::Canvas {
            restore_canvas_names(&mut latest);
        }
        let mut submission = Submission {
            key: id.clone().unwrap_or(student.clone()),
            name: student,
            id,
            late: latest.iter().any(|upload| upload.name.late),
            handed_in: last_attempt
                .map(|time| time.chars().take("2025-10-10 22:05".len()).collect()),
            questions: question_about_copies(&latest).into_iter().collect(),
            private: self.private.clone(),
            parts: latest.iter().map(Upload::part).collect(),
            problem: latest.iter().find_map(|upload| upload.entry.problem.clone()),
        };
        self.add_earlier_attempts(
            &mut submission,
            &earlier,
            latest.iter().any(Upload::has_a_program),
        );
        self.submissions.push(submission);
    }

    /// An earlier attempt with a program is replaced by the last one. An earlier attempt of
    /// documents alone is kept, since designs may be due before the code.
    fn add_earlier_attempts(
        &mut self,
        submission: &mut Submission,
        earlier: &[Upload],
        last_has_a_program: bool,
    ) {
        let programs: Vec<&Upload> =
            earlier.iter().filter(|upload| upload.has_a_program()).collect();
        let is_a_program_lost = !last_has_a_program && !programs.is_empty();
        if is_a_program_lost {
            let earlier = programs[0].entry.name.clone();
            submission.questions.push(Question::LastAttemptHasNoProgram { earlier });
        }
        for upload in earlier {
            let is_replaced =
                programs.iter().any(|other| other.name.attempt == upload.name.attempt);
            let reason = format!("it is an earlier attempt of {}", submission.name);
            if !is_replaced && upload.name.file != RECEIPT && upload.entry.problem.is_none() {
                submission.parts.push(Part { is_from_an_earlier_attempt: true, ..upload.part() });
            } else if is_a_program_lost {
                self.strays.push(upload.entry.stray(reason));
            } else {
                self.strays.push(upload.entry.harmless_stray(reason));
            }
        }
    }

    /// One student may keep two programs. If most folders do, they are more likely sections.
    fn ask_about_folders_of_programs(&mut self) {
        let mut suspects = Vec::new();
        for (index, submission) in self.submissions.iter().enumerate() {
            for part in submission.parts.iter().filter(|part| part.path.is_dir()) {
                let folder = Entry::at(part.path.clone());
                let programs = sections::separate_programs(&folder);
                if programs.len() > 1 {
                    suspects.push((index, folder.name, programs));
                }
            }
        }
        let is_usual = suspects.len() * 2 >= self.submissions.len();
        for (index, folder, programs) in suspects {
            if is_usual || programs.len() >= MANY_PROGRAMS {
                let question = Question::MayBeSeveralStudents { folder, programs };
                self.submissions[index].questions.push(question);
            }
        }
    }

    /// An id under two names is nobody's for sure, and must carry no grade back to the course.
    fn drop_shared_ids(&mut self) {
        let groups = self.submissions.chunk_by_mut(|a, b| a.id.is_some() && a.id == b.id);
        for submission in groups.filter(|group| group.len() > 1).flatten() {
            let id = submission.id.take().unwrap_or_default();
            submission.key = format!("{id} {}", submission.name);
            submission.questions.push(Question::SharedId { id });
        }
    }

    /// Sorts by name, and adds the id or the folder to a name that several students have.
    fn tell_namesakes_apart(&mut self) {
        self.submissions.sort_by_key(|student| (student.name.to_lowercase(), student.name.clone()));
        let groups = self.submissions.chunk_by_mut(|a, b| a.name == b.name);
        for namesakes in groups.filter(|group| group.len() > 1) {
            let folders: Vec<String> = namesakes.iter().map(parent_folder).collect();
            for submission in namesakes {
                if self.kind == Kind::Plain {
                    submission.name =
                        format!("{} ({})", submission.name, parent_folder(submission));
                    submission.key.clone_from(&submission.name);
                    let folders = folders.clone();
                    submission.questions.push(Question::SameNameInTwoFolders { folders });
                } else if submission.key != submission.name {
                    submission.name = format!("{} ({})", submission.name, submission.key);
                }
            }
        }
    }
}

impl Upload {
    fn part(&self) -> Part {
        Part {
            upload: self.name.upload,
            attempt: self.name.attempt.clone(),
            ..Part::new(self.entry.path.clone(), self.name.file.clone())
        }
    }

    fn has_a_program(&self) -> bool {
        if self.entry.is_a_folder {
            self.entry.children().iter().any(|child| child.may_be_a_program)
        } else {
            self.entry.may_be_a_program
        }
    }

    /// The digests of its files, whatever it is called.
    fn digests(&self) -> Option<Vec<String>> {
        let part = Part::new(self.entry.path.clone(), "copy".into());
        let contents = Submission { parts: vec![part], ..Submission::default() }.contents().ok()?;
        let portions = contents.program.into_iter().chain(contents.documents);
        Some(portions.map(|portion| portion.digest).collect())
    }
}

fn parent_folder(submission: &Submission) -> String {
    files::name(&submission.parts[0].path.with_file_name(""))
}

/// None if any attempt has no date, since they cannot be put in order then. All of them are kept.
fn last_attempt(uploads: &[Upload]) -> Option<String> {
    let attempts: Option<Vec<String>> =
        uploads.iter().map(|upload| upload.name.attempt.clone()).collect();
    attempts?.into_iter().max()
}

/// The latest upload of a file gets back the name that the rest of the program imports it by. The
/// others are kept, since they may be other files after all.
fn restore_canvas_names(uploads: &mut [Upload]) {
    uploads.sort_by_key(|upload| Reverse(upload.name.upload));
    let mut taken = HashSet::new();
    for Upload { name, .. } in uploads {
        let original = names::without_canvas_suffix(&name.file);
        name.file = if taken.insert(original.to_lowercase()) {
            original
        } else {
            files::name(&files::with_remark(Path::new(&name.file), "earlier"))
        };
    }
}

/// `jo (1).py` beside `jo.py` is a second download if the two are equal, and a question if not.
fn question_about_copies(uploads: &[Upload]) -> Option<Question> {
    if let Numbering::OneOfMany { original } = &uploads.first()?.name.numbering {
        return Some(Question::ManyCopies { name: original.clone() });
    }
    let programs = uploads.iter().filter(|upload| upload.entry.may_be_a_program);
    let (copies, originals): (Vec<&Upload>, Vec<&Upload>) =
        programs.partition(|upload| upload.name.numbering == Numbering::Copy);
    let original = originals.first()?.entry.name.clone();
    let differs = |copy: &&Upload| originals.iter().all(|other| other.digests() != copy.digests());
    let copy = copies.into_iter().find(differs)?.entry.name.clone();
    Some(Question::DifferentCopies { original, copy })
}

//! Digests and dates of a submission's program and of its documents.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tictactoe_assignment::Language;
use tictactoe_common::refusal::{self, Refusal};
use tictactoe_common::{Digest, files};

use crate::budget::Budget;
use crate::file_type::FileType;
use crate::submission::{RECEIPT, Submission};
use crate::walk::{Found, walk};

/// A submission, split into what is run and what is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    /// Source, other files that may be a program, and the data files that the source names.
    pub program: Option<Portion>,
    /// Write-ups, pictures, recordings and all other text.
    pub documents: Option<Portion>,
}

/// The program or the documents of a submission.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Portion {
    /// Identifies it. Packing it into another folder or archive does not change the digest, and
    /// neither does renaming a document.
    pub digest: String,
    /// The digest of each file's bytes, by its path in a copy of the submission.
    pub files: BTreeMap<String, String>,
    /// How recent its latest file is.
    pub age: Age,
}

/// The start of 1981. An archive that stores no times dates its files 1970 or 1980.
const FIRST_REAL_TIME: u64 = 347_155_200;

/// What a download says about when something was handed in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Age {
    /// Canvas's attachment id, which is higher for a later upload.
    pub upload: Option<u64>,
    /// The time of the attempt on Blackboard or Brightspace, such as `2025-10-10 22:05`.
    pub attempt: Option<String>,
    /// The file's own time, in seconds since 1970.
    pub modified: Option<u64>,
}

/// Whether one piece of work was handed in after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// The course system says that it came later.
    Newer,
    /// The course system says that it came earlier.
    Older,
    /// Its files' times are later. Copying a file can change its time.
    ProbablyNewer,
    /// Its files' times are earlier.
    ProbablyOlder,
    /// Nothing tells them apart.
    Unknown,
}

impl Age {
    /// Whether this was handed in after `other`.
    pub fn compare(&self, other: &Self) -> Order {
        fn order<T: Ord>(one: &Option<T>, other: &Option<T>) -> Ordering {
            match (one, other) {
                (Some(one), Some(other)) => one.cmp(other),
                _ => Ordering::Equal,
            }
        }
        let stated = order(&self.upload, &other.upload).then(order(&self.attempt, &other.attempt));
        match (stated, order(&self.modified, &other.modified)) {
            (Ordering::Greater, _) => Order::Newer,
            (Ordering::Less, _) => Order::Older,
            (Ordering::Equal, Ordering::Greater) => Order::ProbablyNewer,
            (Ordering::Equal, Ordering::Less) => Order::ProbablyOlder,
            (Ordering::Equal, Ordering::Equal) => Order::Unknown,
        }
    }

    fn latest(self, other: Self) -> Self {
        Self {
            upload: self.upload.max(other.upload),
            attempt: self.attempt.max(other.attempt),
            modified: self.modified.max(other.modified),
        }
    }
}

impl Submission {
    /// Reads all of it, also inside archives, and writes nothing. A submission that cannot be
    /// graded counts as having a program, whose digest includes the reason.
    pub fn contents(&self) -> Result<Contents> {
        let mut reader = Reader::new();
        let refusal = refusal::catch(walk(self, |found| reader.read(&found)))?.err();
        let Reader { files, source_text, .. } = reader;
        let has_a_program = refusal.is_some() || files.iter().any(|file| file.may_be_a_program);
        let (program, documents): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
            file.may_be_a_program || (has_a_program && is_data(&file.path, &source_text))
        });
        let mut contents = Contents::default();
        if has_a_program {
            contents.program = Some(portion(program_digest(&program, refusal), program));
        }
        if !documents.is_empty() {
            contents.documents = Some(portion(documents_digest(&documents), documents));
        }
        Ok(contents)
    }
}

/// A path as text, spelled the same on every system.
pub(crate) fn portable(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

struct HashedFile {
    path: PathBuf,
    digest: String,
    may_be_a_program: bool,
    age: Age,
}

struct Reader {
    files: Vec<HashedFile>,
    /// All source, in lower case.
    source_text: String,
    source: Budget,
    others: Budget,
}

impl Reader {
    fn new() -> Self {
        let (source, others) = (Budget::for_files(), Budget::for_files());
        Self { files: Vec::new(), source_text: String::new(), source, others }
    }

    fn read(&mut self, found: &Found) -> Result<()> {
        if !found.member.is_a_file() || found.part.name == RECEIPT {
            return Ok(());
        }
        let (size, is_source) = (found.member.size, found.file_type == FileType::Source);
        let (mut digest, mut bytes) = (Digest::default(), Vec::new());
        digest.add(size.to_le_bytes());
        // A file that is too large to copy is known by its size alone.
        let budget = if is_source { &mut self.source } else { &mut self.others };
        if budget.spend(1, size).is_ok() {
            let _ = refusal::catch(found.member.copy(|chunk| {
                digest.extend(chunk);
                if !found.file_type.is_media() && size <= files::LARGEST_TEXT {
                    // Without its zero bytes, UTF-16 reads as ASCII.
                    bytes.extend(chunk.iter().filter(|&&byte| byte != 0));
                }
                Ok(())
            }))?;
        }
        let text = String::from_utf8_lossy(&bytes);
        let may_be_a_program = may_be_a_program(found, &text);
        if may_be_a_program {
            self.source_text.push_str(&text.to_ascii_lowercase());
        }
        let since_1970 = found.modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let age = Age {
            upload: found.part.upload,
            attempt: found.part.attempt.clone(),
            modified: since_1970.map(|time| time.as_secs()).filter(|&time| time >= FIRST_REAL_TIME),
        };
        let path = found.path.clone();
        self.files.push(HashedFile { path, digest: digest.finish(), may_be_a_program, age });
        Ok(())
    }
}

/// A file of an unknown type counts, since `--run` can start a program in any language.
fn may_be_a_program(found: &Found, text: &str) -> bool {
    match found.file_type {
        _ if found.part.is_from_an_earlier_attempt => false,
        FileType::Document | FileType::Recording => false,
        FileType::Text => {
            files::extension(&found.path) == "txt" && Language::of_text(text).is_some()
        }
        FileType::Unknown => !files::stem(&found.path).eq_ignore_ascii_case("readme"),
        FileType::Source | FileType::Archive | FileType::Notebook | FileType::OtherProgram => true,
    }
}

/// Whether a file is there for the program: it has a data format, or a string in the source ends
/// in its name.
fn is_data(path: &Path, source_text: &str) -> bool {
    if FileType::of(path) != FileType::Text {
        return false;
    }
    let name = files::name(path).to_ascii_lowercase();
    !matches!(files::extension(path).as_str(), "txt" | "md" | "html" | "htm" | "log")
        || source_text.contains(&format!("{name}\""))
        || source_text.contains(&format!("{name}'"))
}

fn program_digest(files: &[HashedFile], refusal: Option<Refusal>) -> String {
    let mut wrapper = files.first().map(|file| file.path.with_file_name("")).unwrap_or_default();
    for file in files {
        while !file.path.starts_with(&wrapper) {
            wrapper.pop();
        }
    }
    let mut listed = BTreeMap::new();
    for file in files {
        listed
            .insert(portable(file.path.strip_prefix(&wrapper).unwrap_or(&file.path)), &file.digest);
    }
    let mut digest = Digest::default();
    for (path, file_digest) in listed {
        digest.add(path);
        digest.add(file_digest);
    }
    if let Some(Refusal(why)) = refusal {
        digest.add(why);
    }
    digest.finish()
}

fn documents_digest(files: &[HashedFile]) -> String {
    let distinct: BTreeSet<&String> = files.iter().map(|file| &file.digest).collect();
    let mut digest = Digest::default();
    for file_digest in distinct {
        digest.add(file_digest);
    }
    digest.finish()
}

fn portion(digest: String, files: Vec<HashedFile>) -> Portion {
    let mut portion = Portion { digest, ..Portion::default() };
    for file in files {
        portion.files.insert(portable(&file.path), file.digest);
        portion.age = portion.age.latest(file.age);
    }
    portion
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::{Cursor, Write};

    use rstest::rstest;
    use tempfile::{TempDir, tempdir};
    use zip::write::{SimpleFileOptions, ZipWriter};

    use super::*;
    use crate::Class;

    fn folder(files: &[(&str, &[u8])]) -> TempDir {
        let folder = tempdir().unwrap();
        for (name, bytes) in files {
            files::write_atomically(&folder.path().join(name), bytes).unwrap();
        }
        folder
    }

    fn zip_of(year: u16, files: &[(&str, &[u8])]) -> Vec<u8> {
        let time = zip::DateTime::from_date_and_time(year, 1, 1, 0, 0, 0).unwrap();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, SimpleFileOptions::default().last_modified_time(time)).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn contents(files: &[(&str, &[u8])]) -> Contents {
        Submission::inside(folder(files).path()).unwrap().contents().unwrap()
    }

    fn first_of_class(path: &Path) -> Contents {
        Class::read(path, None).unwrap().submissions()[0].contents().unwrap()
    }

    fn names(portion: Option<Portion>) -> String {
        Vec::from_iter(portion.unwrap_or_default().files.into_keys()).join(" ")
    }

    #[rstest]
    #[case(&["design.pdf", "notes.txt", "README", "plan.csv"], "", "README design.pdf notes.txt plan.csv")]
    #[case(&["a.py", "Rules.txt", "design.txt", "a.json", "a.png"], "Rules.txt a.json a.py", "a.png design.txt")]
    #[case(&["game.pl", "a.drawio"], "game.pl", "a.drawio")]
    fn each_file_is_program_or_document(
        #[case] files: &[&str],
        #[case] program: &str,
        #[case] documents: &str,
    ) {
        let text = b"open('rules.txt') # see design.txt".as_slice();
        let contents = contents(&files.iter().map(|&name| (name, text)).collect::<Vec<_>>());
        assert_eq!([names(contents.program), names(contents.documents)], [program, documents]);
    }

    #[test]
    fn each_digest_changes_only_with_its_own_files() {
        let digests = |program: &[u8], design: &[u8]| {
            let zip = zip_of(2025, &[("hw/game.py", program), ("hw/design.pdf", design)]);
            let Contents { program, documents } = contents(&[("hw.zip", &zip)]);
            (program.unwrap().digest, documents.unwrap().digest)
        };
        let (program, documents) = digests(b"1", b"a");
        let (new_program, new_documents) = digests(b"2", b"b");
        assert!(program != new_program && documents != new_documents);
        assert_eq!(digests(b"2", b"a"), (new_program, documents.clone()));
        assert_eq!(digests(b"1", b"b"), (program.clone(), new_documents));

        let loose = contents(&[("game.py", b"1"), ("renamed.pdf", b"a")]);
        assert_eq!(
            [loose.program.unwrap().digest, loose.documents.unwrap().digest],
            [program, documents]
        );
    }

    #[test]
    fn a_zip_without_times_is_not_taken_for_old_work() {
        let age = |year| {
            let zip = zip_of(year, &[("game.py", b"1")]);
            contents(&[("hw.zip", &zip)]).program.unwrap().age
        };
        assert_eq!(age(1980).compare(&age(2025)), Order::Unknown);
    }

    #[test]
    fn a_copy_of_the_program_has_its_digest_and_no_documents() {
        let zip = zip_of(2025, &[("game.py", b"1"), ("design.pdf", b"a")]);
        let (work, copy) = (folder(&[("hw.zip", &zip)]), folder(&[]));
        let submission = Submission::inside(work.path()).unwrap();
        submission.copy_program_to(copy.path()).unwrap();
        let copied = Submission::inside(copy.path()).unwrap().contents().unwrap();
        let original = submission.contents().unwrap();
        assert_eq!(copied.program.unwrap().digest, original.program.unwrap().digest);
        assert_eq!(copied.documents, None);
    }

    #[rstest]
    #[case("a_101_5001_g.py", "a_101_5002_g.py", Order::Newer)]
    #[case("a_101_5002_g.py", "a_101_5001_g.py", Order::Older)]
    #[case(
        "T_a_attempt_2025-10-10-08-00-00_g.py",
        "T_a_attempt_2025-10-09-08-00-00_g.py",
        Order::Older
    )]
    #[case("7-9 - A - Oct 1, 2025 1159 AM/g.py", "7-9 - A - Oct 1, 2025 101 PM/g.py", Order::Newer)]
    #[case(
        "A_7_assignsubmission_file/g.py",
        "A_7_assignsubmission_file/g.py",
        Order::ProbablyNewer
    )]
    fn the_course_system_orders_work_before_file_times_do(
        #[case] first: &str,
        #[case] second: &str,
        #[case] expected: Order,
    ) {
        let (first, second) = (zip_of(2024, &[(first, b"1")]), zip_of(2025, &[(second, b"2")]));
        let downloads = folder(&[("1.zip", &first), ("2.zip", &second)]);
        let age = |name| first_of_class(&downloads.path().join(name)).program.unwrap().age;
        assert_eq!(age("2.zip").compare(&age("1.zip")), expected);
        assert_eq!(age("1.zip").compare(&age("1.zip")), Order::Unknown);
    }

    #[test]
    fn a_design_from_an_earlier_attempt_stays_the_same_document() {
        let design = ("7-9 - A - Oct 1, 2025 101 PM/design.pdf", b"a".as_slice());
        let before = first_of_class(folder(&[design]).path());
        let code = ("7-9 - A - Oct 8, 2025 101 PM/game.py", b"1".as_slice());
        let after = first_of_class(folder(&[design, code]).path());
        assert_eq!(before.documents.unwrap().digest, after.documents.unwrap().digest);
        assert_eq!([names(before.program), names(after.program)], ["", "game.py"]);
    }

    #[test]
    fn a_zip_with_one_name_twice_keeps_both() {
        // The zip library refuses to write a name twice.
        let mut zip = zip_of(2025, &[("j@.py", b"first"), ("jo.py", b"last")]);
        while let Some(index) = zip.windows(5).position(|name| name == b"j@.py") {
            zip[index + 1] = b'o';
        }
        let (work, copy) = (folder(&[("a.zip", &zip)]), folder(&[]));
        Submission::inside(work.path()).unwrap().unpack(copy.path()).unwrap();
        let read = |name| fs::read_to_string(copy.path().join("a.zip").join(name)).unwrap();
        assert_eq!(["jo (2).py", "jo.py"].map(read), ["first", "last"]);

        let class = Class::read(&work.path().join("a.zip"), None).unwrap();
        let question = class.submissions()[0].questions[0].to_string();
        assert!(question.starts_with("jo.py and jo (2).py differ"), "{question}");
    }
}

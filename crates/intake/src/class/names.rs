//! How each course system names the entries of a download.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;

use tictactoe_common::files;

use super::entry::Entry;
use crate::file_type::FileType;
use crate::submission::RECEIPT;

/// Whose way of naming files a class follows.
// `--help` would list a comment on each variant.
#[expect(missing_docs, reason = "the variants are the names of the systems")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    #[default]
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

impl Kind {
    /// The word that `--kind` takes for it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Canvas => "canvas",
            Self::Moodle => "moodle",
            Self::Blackboard => "blackboard",
            Self::Brightspace => "brightspace",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Plain => "a plain folder",
            Self::Canvas => "a Canvas download",
            Self::Moodle => "a Moodle download",
            Self::Blackboard => "a Blackboard download",
            Self::Brightspace => "a Brightspace download",
        })
    }
}

/// What the name of one entry says.
#[derive(Clone, Debug, Default)]
pub(super) struct ParsedName {
    pub student: String,
    pub id: Option<String>,
    /// Whether the id is only an alias.
    pub is_anonymous: bool,
    pub late: bool,
    /// Canvas's attachment id, which is higher for a later upload.
    pub upload: Option<u64>,
    /// When its attempt was made, such as `2025-10-10 22:05`, perhaps with seconds.
    pub attempt: Option<String>,
    pub numbering: Numbering,
    /// The name that the student gave the file.
    pub file: String,
}

/// What the `(1)` means that a browser adds to a name that is taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Numbering {
    #[default]
    None,
    /// It is a second download of the same student's file.
    Copy,
    /// So many entries share its name that they are taken for different students'.
    OneOfMany { original: String },
}

/// Parses the name of each entry. One that does not fit this kind gives None.
pub(super) fn parse(kind: Kind, entries: &[Entry]) -> Vec<Option<ParsedName>> {
    match kind {
        Kind::Plain => parse_plain(entries).into_iter().map(Some).collect(),
        Kind::Canvas => parse_canvas(entries),
        Kind::Moodle => entries.iter().map(parse_moodle).collect(),
        Kind::Blackboard => parse_blackboard(entries),
        Kind::Brightspace => entries.iter().map(parse_brightspace).collect(),
    }
}

/// The kind of download that fits the most entries, provided that it fits at least as many as there
/// are programs that it does not fit.
pub(super) fn kind_of(entries: &[Entry]) -> Kind {
    let (mut best, mut most_fitting) = (Kind::Plain, 1);
    // The later kind wins a tie, since Canvas's names prove the least.
    for kind in [Kind::Canvas, Kind::Moodle, Kind::Blackboard, Kind::Brightspace] {
        let names = parse(kind, entries);
        let fits: Vec<bool> = match kind {
            Kind::Canvas => have_canvas_ids(&names),
            _ => names.iter().map(Option::is_some).collect(),
        };
        let fitting = fits.iter().filter(|&&fits| fits).count();
        let others =
            entries.iter().zip(fits).filter(|(entry, fits)| !fits && entry.may_be_a_program);
        if fitting >= most_fitting && fitting >= others.count() {
            (best, most_fitting) = (kind, fitting);
        }
    }
    best
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Makes the rest of an entry's name safe: `..` must not become a path, nor `.py` a hidden file.
fn file_name(entry: &Entry, rest: &str) -> String {
    let rest = rest.replace(['\\', ':'], "_");
    let is_unusable = rest.starts_with('.') || (rest.is_empty() && !entry.is_a_folder);
    if is_unusable { format!("file{rest}") } else { rest }
}

// A plain folder: `jo`, `jo.py`, `jo.pdf` and `jo (1).py` are all one student's.

/// More numbered copies than this are many students' work, saved under one name.
const MOST_COPIES: usize = 2;

fn parse_plain(entries: &[Entry]) -> Vec<ParsedName> {
    let stems: HashSet<String> = entries.iter().map(stem).collect();
    let students: Vec<String> = entries.iter().map(|entry| plain_student(entry, &stems)).collect();
    let distinct: HashSet<&str> = students.iter().map(String::as_str).collect();
    let mut copies: HashMap<&str, usize> = HashMap::new();
    for original in distinct.iter().filter_map(|student| without_copy_number(student)) {
        if distinct.contains(original) {
            *copies.entry(original).or_default() += 1;
        }
    }
    let mut names = Vec::new();
    for (entry, student) in entries.iter().zip(&students) {
        let original = without_copy_number(student).unwrap_or(student);
        let (student, numbering) = match copies.get(original) {
            Some(&count) if count > MOST_COPIES => {
                (student.as_str(), Numbering::OneOfMany { original: original.into() })
            }
            Some(_) if original != student => (original, Numbering::Copy),
            _ => (student.as_str(), Numbering::None),
        };
        let (student, file) = (student.to_owned(), entry.name.clone());
        names.push(ParsedName { student, numbering, file, ..ParsedName::default() });
    }
    names
}

/// An unknown extension may be part of a name, as in `j.doe`. It is taken off only if another entry
/// has the rest as its name.
fn plain_student(entry: &Entry, stems: &HashSet<String>) -> String {
    let shorter = without_extensions(&entry.name);
    if !entry.is_a_folder && stems.contains(&shorter) { shorter } else { stem(entry) }
}

fn stem(entry: &Entry) -> String {
    if entry.is_a_folder || FileType::of(Path::new(&entry.name)) == FileType::Unknown {
        return entry.name.clone();
    }
    without_extensions(&entry.name)
}

/// Takes off one extension, or both of `jo.py.txt`, `jo.tar.gz` and `jo.117.zip`.
fn without_extensions(name: &str) -> String {
    let stem = files::stem(Path::new(name));
    match files::extension(Path::new(&stem)).as_str() {
        "py" | "java" | "cpp" | "zip" | "tar" | "117" => files::stem(Path::new(&stem)),
        _ => stem,
    }
}

fn without_copy_number(student: &str) -> Option<&str> {
    let (original, number) = student.strip_suffix(')')?.rsplit_once('(')?;
    (is_number(number) && number.len() <= 2).then(|| original.trim_end())
}

// Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, or, when grading is anonymous,
// `[LATE_]anon_<alias>_<attachment id>_<file>`.

/// Smaller numbers are more often an exercise or a day than an attachment id.
const SMALLEST_LIKELY_ID: u64 = 100;

fn parse_canvas(entries: &[Entry]) -> Vec<Option<ParsedName>> {
    let readings: Vec<Vec<ParsedName>> = entries.iter().map(canvas_readings).collect();
    let unambiguous = readings.iter().filter(|readings| readings.len() == 1);
    let mut uploads: Vec<u64> = unambiguous.filter_map(|readings| readings[0].upload).collect();
    uploads.sort_unstable();
    // The attachment ids of one assignment lie close together, which settles the ambiguous names.
    let median = uploads.get(uploads.len() / 2);
    let distance = |name: &ParsedName| match (median, name.upload) {
        (Some(median), Some(upload)) => median.abs_diff(upload),
        _ => 0,
    };
    readings.into_iter().map(|readings| readings.into_iter().min_by_key(distance)).collect()
}

/// A student's name may end in a short number, as in `student_7`, and a file's may begin with one,
/// so there can be two readings. The likelier comes first.
fn canvas_readings(entry: &Entry) -> Vec<ParsedName> {
    let parts: Vec<&str> = entry.name.split('_').collect();
    let start = usize::from(parts[0].eq_ignore_ascii_case("late"));
    if parts.get(start) == Some(&"anon")
        && let Some(name) = canvas_upload(entry, &parts, start + 1)
    {
        let student = parts[start..=start + 1].join("_");
        return vec![ParsedName { student, is_anonymous: true, late: start == 1, ..name }];
    }

    let with_id_at = |id: usize| {
        let name = canvas_upload(entry, &parts, id)?;
        let late = id > 1 && parts[id - 1].eq_ignore_ascii_case("late");
        let student = parts[..id - usize::from(late)].join("_");
        is_number(parts[id]).then_some(ParsedName { student, late, ..name })
    };
    let Some((id, first)) = (1..parts.len()).find_map(|id| Some((id, with_id_at(id)?))) else {
        return Vec::new();
    };
    if parts[id].len() > 2 || first.late {
        return vec![first];
    }
    let Some(second) = with_id_at(id + 1) else { return vec![first] };
    if second.upload.is_none() {
        return vec![second];
    }
    // An attachment id is usually larger than a user id, but not by many digits.
    if second.upload > first.upload && parts[id + 2].len() <= parts[id + 1].len() + 2 {
        vec![second, first]
    } else {
        vec![first, second]
    }
}

/// Reads the parts from the user id on, which is at index `id`.
fn canvas_upload(entry: &Entry, parts: &[&str], id: usize) -> Option<ParsedName> {
    let (upload, file) = match parts.get(id + 1..)? {
        // What is typed into the page, or given as a link, has no attachment id.
        file @ ["text.html" | "link.html"] => (None, file),
        [upload, file @ ..] if is_number(upload) && !file.is_empty() => (upload.parse().ok(), file),
        _ => return None,
    };
    let file = file_name(entry, &file.join("_"));
    Some(ParsedName { id: Some(parts[id].into()), upload, file, ..ParsedName::default() })
}

/// Whether the numbers in each name behave as Canvas's ids do. Those in `a_9_1_game.py` and
/// `a_2024_10_15.py` fit the pattern too, but they are shared between students, or are dates.
fn have_canvas_ids(names: &[Option<ParsedName>]) -> Vec<bool> {
    let mut students_by_id: HashMap<&Option<String>, HashSet<&str>> = HashMap::new();
    let mut uses_by_upload: HashMap<Option<u64>, usize> = HashMap::new();
    for name in names.iter().flatten() {
        students_by_id.entry(&name.id).or_default().insert(&name.student);
        *uses_by_upload.entry(name.upload).or_default() += 1;
    }
    let has_ids = |name: &ParsedName| {
        let id = name.id.as_ref().and_then(|id| id.parse().ok());
        let is_a_date = matches!((id, name.upload), (Some(2000..=2099), Some(1..=12)));
        let is_small = name.upload.is_some_and(|upload| upload < SMALLEST_LIKELY_ID);
        let is_reused = name.upload.is_some() && uses_by_upload[&name.upload] > 1;
        // With one student there is nobody to compare with, so either sign is enough.
        let is_unlikely =
            if students_by_id.len() == 1 { is_small || is_reused } else { is_small && is_reused };
        students_by_id[&name.id].len() == 1 && !is_a_date && !is_unlikely
    };
    names.iter().map(|name| name.as_ref().is_some_and(has_ids)).collect()
}

/// Takes off what Canvas adds to a file name that the student has used before: `-1` to `-7`, and
/// after that a UUID.
pub(super) fn without_canvas_suffix(file: &str) -> String {
    const UUID: &str = "-00000000-0000-0000-0000-000000000000";
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    for length in [UUID.len(), "-1".len()] {
        let split = stem.split_at_checked(stem.len().saturating_sub(length));
        let Some((start, suffix)) = split else { continue };
        let is_added = matches!(suffix.as_bytes(), [b'-', b'1'..=b'7'])
            || suffix.replace(|c: char| c.is_ascii_hexdigit(), "0") == UUID;
        if is_added && !start.is_empty() {
            return format!("{start}{extension}");
        }
    }
    file.to_owned()
}

// Moodle: `<Full Name>_<id>_assignsubmission_file`, as a folder or with `_<file>` after it. For a
// group, the name and the id are the group's.

fn parse_moodle(entry: &Entry) -> Option<ParsedName> {
    let (owner, rest) = entry.name.split_once("_assignsubmission_")?;
    let (student, id) = match owner.rsplit_once('_') {
        Some((student, id)) if is_number(id) => (student, Some(id.into())),
        // "Default group" has no id.
        _ => (owner.trim_end_matches('_'), None),
    };
    let own_name = rest.split_once('_').map(|(_, file)| file);
    let extension = rest.find('.').map(|dot| &rest[dot..]);
    let file = file_name(entry, own_name.or(extension).unwrap_or_default());
    Some(ParsedName { student: student.into(), id, file, ..ParsedName::default() })
}

// Blackboard: `<title>_<username>_attempt_YYYY-MM-DD-HH-MM-SS_<file>`, and for each attempt a
// receipt that ends in `-SS.txt`.

/// What a receipt says about its student.
struct Receipt {
    full_name: String,
    username: String,
}

fn parse_blackboard(entries: &[Entry]) -> Vec<Option<ParsedName>> {
    let mut names: Vec<Option<ParsedName>> = entries.iter().map(blackboard_attempt).collect();
    let mut receipts = HashMap::new();
    for (entry, name) in entries.iter().zip(&names) {
        if let Some(name) = name
            && name.file == RECEIPT
            && let Some(receipt) = read_receipt(entry, &name.student)
        {
            receipts.insert(name.student.clone(), receipt);
        }
    }
    let title_parts = count_title_parts(&names, &receipts);
    for name in names.iter_mut().flatten() {
        if let Some(receipt) = receipts.get(&name.student) {
            name.id = Some(receipt.username.clone());
            name.student.clone_from(&receipt.full_name);
        } else {
            let username = name.student.splitn(title_parts + 1, '_').last().unwrap_or_default();
            name.student = username.to_owned();
            name.id = Some(name.student.clone());
        }
    }
    names
}

/// Leaves `<title>_<username>` as the student, since either may hold underscores.
fn blackboard_attempt(entry: &Entry) -> Option<ParsedName> {
    const MARKER: &str = "_attempt_";
    entry.name.match_indices(MARKER).find_map(|(start, _)| {
        let after = &entry.name[start + MARKER.len()..];
        let (time, rest) = after.split_at_checked("2025-10-10-22-05-59".len())?;
        let numbers: Vec<&str> = time.split('-').collect();
        let [year, month, day, hour, minute, second] = numbers[..] else { return None };
        let is_a_receipt = rest.eq_ignore_ascii_case(".txt");
        let file = if is_a_receipt { RECEIPT } else { rest.strip_prefix('_').unwrap_or(rest) };
        numbers.iter().all(|number| is_number(number)).then(|| ParsedName {
            student: entry.name[..start].into(),
            attempt: Some(format!("{year}-{month}-{day} {hour}:{minute}:{second}")),
            file: file_name(entry, file),
            ..ParsedName::default()
        })
    })
}

/// Its first line is `Name: <Full Name> (<username>)`.
fn read_receipt(entry: &Entry, title_and_username: &str) -> Option<Receipt> {
    if !entry.path.is_file() {
        return None;
    }
    let text = files::read_text(&entry.path).ok()?;
    let (_, student) = text.lines().next()?.split_once(':')?;
    let (full_name, username) = student.trim().strip_suffix(')')?.rsplit_once(" (")?;
    let is_theirs = title_and_username.ends_with(&format!("_{username}"));
    is_theirs.then(|| Receipt { full_name: full_name.into(), username: username.into() })
}

/// How many parts between underscores the assignment's title has. A receipt shows that. Without
/// one, the title is what all the names begin with.
fn count_title_parts(names: &[Option<ParsedName>], receipts: &HashMap<String, Receipt>) -> usize {
    let count = |text: &str| text.split('_').count();
    let shown = receipts.iter().map(|(whole, receipt)| count(whole) - count(&receipt.username));
    if let Some(parts) = shown.min() {
        return parts;
    }
    let all: Vec<&str> = names.iter().flatten().map(|name| name.student.as_str()).collect();
    let is_shared = |&index: &usize| {
        let words: HashSet<_> = all.iter().map(|name| name.split('_').nth(index)).collect();
        words.len() == 1 && all.iter().all(|name| count(name) > index + 1)
    };
    (0..).take_while(is_shared).count().max(1)
}

// Brightspace: `<user id>-<id> - First Last - Oct 10, 2025 1022 AM`, as a folder or with
// ` - <file>` after it.

fn parse_brightspace(entry: &Entry) -> Option<ParsedName> {
    const SEPARATOR: &str = " - ";
    let parts: Vec<&str> = entry.name.split(SEPARATOR).collect();
    let (user_id, other_id) = parts[0].split_once('-')?;
    if !is_number(user_id) || !is_number(other_id) {
        return None;
    }
    let has_a_year = |text: &str| date_words(text).iter().any(|word| is_a_year(word));
    let date = (2..parts.len()).find(|&index| has_a_year(parts[index]))?;
    Some(ParsedName {
        student: parts[1..date].join(SEPARATOR).trim().into(),
        id: Some(user_id.into()),
        attempt: brightspace_time(parts[date]),
        file: file_name(entry, &parts[date + 1..].join(SEPARATOR)),
        ..ParsedName::default()
    })
}

/// The runs of digits and the runs of letters, in lower case.
fn date_words(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.to_lowercase().chars().collect();
    let class = |c: &char| (c.is_ascii_digit(), c.is_alphabetic());
    let runs = characters.chunk_by(|a, b| class(a) == class(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

fn is_a_year(word: &str) -> bool {
    word.len() == 4 && is_number(word) && word.starts_with("20")
}

/// Reads a date whose month is in English, with the day before or after it, on either clock.
fn brightspace_time(date: &str) -> Option<String> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    // A second attempt within a minute may have "(1)" after it.
    let words = date_words(date.split('(').next()?);
    let month =
        words.iter().find_map(|word| MONTHS.iter().position(|month| word.starts_with(month)))?;
    let numbers: Vec<&str> =
        words.iter().map(String::as_str).filter(|word| is_number(word)).collect();
    let [day, year, time @ ..] = &numbers[..] else { return None };
    let time: u32 = time.concat().parse().ok()?;
    if time >= 2400 || !is_a_year(year) {
        return None;
    }
    let (mut hour, minute) = (time / 100, time % 100);
    if words.iter().any(|word| word == "am") {
        hour %= 12;
    } else if words.iter().any(|word| word == "pm") {
        hour = hour % 12 + 12;
    }
    Some(format!("{year}-{:02}-{day:0>2} {hour:02}:{minute:02}", month + 1))
}

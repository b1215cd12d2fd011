//! Whatever a class is like, each file of it is in one submission or is listed.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

const NAMES: [&str; 6] = ["a", "b", "c_d", "élève", "e f", "late"];
const FILES: [&str; 9] =
    ["g.py", "g-1.py", "G.py", "hw-9.py", "9_g.py", "1_2_g.java", "a - b.py", "g.pdf", "notes.txt"];
const FIRST_DOCUMENT: usize = 7;
const KINDS: [Kind; 5] =
    [Kind::Plain, Kind::Canvas, Kind::Moodle, Kind::Blackboard, Kind::Brightspace];

/// A student, an attempt and a file, as places in the lists.
type Upload = (usize, usize, usize);

fn path(kind: Kind, (student, attempt, file): Upload) -> String {
    let (name, id, upload) =
        (NAMES[student], 11 + student, 5000 + 100 * student + 10 * attempt + file);
    let (file, day, is_flat) = (FILES[file], 9 + attempt, student % 2 == 0);
    let before_the_file = |flat: &'static str| if is_flat { flat } else { "/" };
    match kind {
        Kind::Plain if is_flat => format!("{name}_9_{attempt}_{file}"),
        Kind::Plain => format!("{name}/{attempt}/{file}"),
        Kind::Canvas => format!("{name}_{id}_{upload}_{file}"),
        Kind::Moodle => format!("{name}_{id}_assignsubmission_file{}{file}", before_the_file("_")),
        Kind::Blackboard => format!("HW 9_{name}_attempt_2025-10-{day:02}-10-00-00_{file}"),
        Kind::Brightspace => {
            format!("{id}-77 - {name} - Oct {day}, 2025 1022 AM{}{file}", before_the_file(" - "))
        }
    }
}

fn uploads(most: usize) -> impl Strategy<Value = Vec<Upload>> {
    prop::collection::vec((0..NAMES.len(), 0..3_usize, 0..FILES.len()), 1..most)
}

/// Each file holds its own path, which tells it wherever it is copied.
fn write(paths: &BTreeSet<String>, is_zipped: bool) -> (TempDir, PathBuf) {
    if !is_zipped {
        let folder = folder_of(&Vec::from_iter(paths));
        let path = folder.path().to_owned();
        return (folder, path);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.zip");
    let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    for path in paths {
        zip.start_file(format!("class/{path}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(path.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    (folder, path)
}

fn paths_in(submission: &Submission) -> Vec<String> {
    let copy = tempfile::tempdir().unwrap();
    submission.copy_to(copy.path()).unwrap();
    files::walk(copy.path()).unwrap().iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_file_is_in_one_submission_or_listed(
        mixture in prop::collection::vec((select(&KINDS[..]), uploads(6)), 1..4),
        chosen in prop::option::of(select(&KINDS[..])),
        is_zipped: bool,
    ) {
        let named = mixture.iter().flat_map(|(kind, uploads)| uploads.iter().map(|&upload| path(*kind, upload)));
        let kind = chosen.unwrap_or(Kind::Plain);
        let paths: BTreeSet<String> = named.chain([path(kind, (0, 0, 0)), "emailed.py".into()]).collect();
        let (_folder, place) = write(&paths, is_zipped);
        let class = Class::read_as(chosen, &place, None).unwrap();

        let mut found: Vec<String> = class.submissions().iter().flat_map(paths_in).collect();
        for stray in class.ignored() {
            prop_assert!(!stray.reason.is_empty());
            found.extend(paths.iter().filter(|path| path.split('/').next() == Some(&stray.name)).cloned());
        }
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(paths));
        prop_assert!(class.ignored().is_sorted_by_key(|stray| !stray.looks_like_a_program));
        for label in [|own: &Submission| own.key.clone(), |own: &Submission| own.name.clone()] {
            prop_assert_eq!(class.submissions().iter().map(label).collect::<BTreeSet<_>>().len(), class.submissions().len());
        }
    }

    #[test]
    fn a_download_gives_each_student_their_last_attempt_and_earlier_documents(
        kind in select(&KINDS[1..]),
        uploads in uploads(12),
        is_zipped: bool,
    ) {
        let has_attempts = matches!(kind, Kind::Blackboard | Kind::Brightspace);
        let mut expected: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for &upload in &uploads {
            let (student, attempt, _) = upload;
            let own = || uploads.iter().filter(|other| other.0 == student);
            let is_last = own().all(|other| other.1 <= attempt);
            let has_a_program = own().any(|other| other.1 == attempt && other.2 < FIRST_DOCUMENT);
            if !has_attempts || is_last || !has_a_program {
                expected.entry(NAMES[upload.0].into()).or_default().insert(path(kind, upload));
            }
        }
        // With one student and no receipt, nothing shows where the title ends and `c_d` begins.
        prop_assume!(kind != Kind::Blackboard || expected.len() > 1);
        let (_folder, place) = write(&uploads.iter().map(|&upload| path(kind, upload)).collect(), is_zipped);
        let class = Class::read(&place, None).unwrap();

        let own = |own: &Submission| (own.name.clone(), BTreeSet::from_iter(paths_in(own)));
        prop_assert_eq!(class.kind(), kind);
        prop_assert_eq!(class.submissions().iter().map(own).collect::<BTreeMap<_, _>>(), expected);
    }
}

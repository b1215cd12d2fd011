//! The review page's side of the record, beside a person with a spreadsheet.

use std::num::NonZeroUsize;
use std::time::Duration;
use std::{fs, thread};

use tempfile::{TempDir, tempdir};

use super::*;
use crate::Grader;
use tictactoe_assignment::Assignment;
use tictactoe_common::files;
use tictactoe_gradebook::Ruling;
use tictactoe_intake::Class;
use tictactoe_transcript::Transcript;

/// Two students whose files are empty, so that all is open and nothing is run.
struct Marking {
    scratch: TempDir,
    record: Record,
}

impl Marking {
    fn new() -> Self {
        let scratch = tempdir().unwrap();
        let record = Record::create(&scratch.path().join("out"), &[]).unwrap();
        let marking = Self { scratch, record };
        marking.hand_in("a.py");
        marking.hand_in("b.py");
        marking
    }

    fn hand_in(&self, file: &str) {
        let path = self.scratch.path().join("class");
        files::write_atomically(&path.join(file), b"").unwrap();
        let transcripts = Transcript::in_use(None, None).unwrap();
        let grader = &Grader::new(Assignment::Assignment9, &transcripts, Duration::MAX).unwrap();
        let jobs = NonZeroUsize::MIN;
        let settings =
            Settings { grader, keeps_the_rubric: false, roster: None, jobs, afresh: false };
        let class = Class::read(&path, None).unwrap();
        self.record.grade_class(&class, &path, &settings, &|| ()).unwrap();
    }

    fn file(&self) -> String {
        fs::read_to_string(self.record.0.join(DECISIONS)).unwrap()
    }

    fn save_file(&self, text: &str) {
        fs::write(self.record.0.join(DECISIONS), text).unwrap();
    }

    fn decide(&self, item: &str, decision: &str, comment: &str) -> Result<Report> {
        self.record.decide("a", item, decision, comment, None)
    }

    /// What student `a` has for an item, after the outputs are rewritten.
    fn decision(&self, item: &str) -> Option<Ruling> {
        self.record.publish().unwrap().submissions[0].check(item).unwrap().decided.decision
    }
}

#[test]
fn a_saved_comment_comes_back_as_it_was_typed_and_is_no_formula() {
    let (marking, comment) = (Marking::new(), "=\"good\", but;-1\nfor 猫");
    marking.decide("wins", "2,5", comment).unwrap();
    assert!(marking.file().contains("a,wins,2.5,\"'=\"\"good\"\", but;'-1\nfor 猫\""));
    let report = Record::open(marking.record.folder()).unwrap().report().unwrap();
    let mark = report.submissions[0].check("wins").unwrap();
    assert_eq!((mark.score(), mark.decided.comment.as_str()), (2.5, comment));
}

#[test]
fn a_refused_decision_changes_nothing() {
    let marking = Marking::new();
    let before = marking.file();
    for (item, decision) in [("wins", "9"), ("wins", "yes"), ("total", "pass"), ("winz", "1")] {
        assert!(marking.decide(item, decision, "").is_err(), "{item} {decision}");
    }
    assert!(marking.record.decide("a", "wins", "1", "", Some("v00000000")).is_err());
    assert_eq!(marking.file(), before);
}

#[test]
fn a_spreadsheet_that_was_open_all_along_loses_nothing_of_the_page() {
    let marking = Marking::new();
    let opened = marking.file();
    marking.decide("wins", "fail", "").unwrap();
    marking.decide("wins", "pass", "").unwrap();
    marking.decide("board", "pass", "Fine").unwrap();
    marking.save_file(&opened.replace("a,tie,,", "a,tie,1,").replace("a,board,,", "a,board,2,"));
    let warnings = marking.record.publish().unwrap().warnings.join("\n");
    assert!(
        warnings.contains("a, wins was put back") && warnings.contains("(pass Fine)"),
        "{warnings}"
    );
    let expected = [Ruling::Pass, Ruling::Points(1.0), Ruling::Points(2.0)].map(Some);
    assert_eq!(["wins", "tie", "board"].map(|item| marking.decision(item)), expected);
    assert!(marking.record.publish().unwrap().warnings.is_empty());
}

#[test]
fn a_decision_that_a_person_takes_out_of_the_file_stays_out() {
    let marking = Marking::new();
    let opened = marking.file();
    marking.decide("wins", "pass", "").unwrap();
    marking.save_file(&marking.file().replace("a,wins,pass,", "a,wins,,"));
    assert_eq!(marking.decision("wins"), None);
    marking.save_file(&opened);
    assert_eq!(marking.decision("wins"), None);
}

#[test]
fn a_question_that_is_asked_again_can_be_answered_with_none() {
    let marking = Marking::new();
    marking.decide("total", "30", "By hand").unwrap();
    marking.hand_in("a.pdf");
    assert!(marking.record.report().unwrap().submissions[0].open_items().contains(&"total"));
    let report = marking.decide("total", "None", "").unwrap();
    assert!(!report.submissions[0].open_items().contains(&"total"));
    assert!(marking.file().contains("a,total,30,By hand"));
}

#[test]
fn decisions_saved_at_the_same_time_are_all_kept() {
    let (marking, items) = (&Marking::new(), ["runs", "board", "wins", "tie", "replay", "tally"]);
    thread::scope(|scope| {
        for item in items {
            scope.spawn(move || marking.decide(item, "pass", "").unwrap());
        }
    });
    assert_eq!(items.map(|item| marking.decision(item)), [Some(Ruling::Pass); 6]);
}

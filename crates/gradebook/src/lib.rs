//! Keeps a class's verdicts and decisions, and makes scores, sheets and pages of them. It plays
//! nothing.
//!
//! - A [`Record`] is the `--out` folder. A run adds submissions to it and gets back a [`Job`] for
//!   each student. Whoever plays the job hands in a [`Finding`].
//! - An [`Edit`] is a decision of the instructor's. Decisions are kept as a history, and
//!   `decisions.csv` is a form over that history.
//! - A [`Report`] is what follows from the findings, the decisions and a [`Rubric`]: one
//!   [`StudentResult`] for each student, with a [`CheckResult`] for each check. The terminal's text,
//!   the JSON, the [`html`] pages and the files for the [`course`] are all views of it.
//!
//! ```
//! use tictactoe_assignment::{Assignment, Check, Verdict};
//! use tictactoe_gradebook::{Edit, Finding, Record, Settings};
//!
//! let folder = tempfile::tempdir()?;
//! let program = folder.path().join("student-a.py");
//! std::fs::write(&program, "input()")?;
//!
//! let record = Record::temporary()?;
//! let plan = record.add_submission(&program, None, &Settings::remembered(Assignment::Assignment9))?;
//! let verdicts = Check::all(Assignment::Assignment9).into_iter().map(Verdict::pass).collect();
//! record.finish(&plan.jobs[0], Some(Finding { verdicts, ..Finding::default() }))?;
//! assert_eq!(record.report()?.submissions[0].score, 70.0);
//!
//! let (student, item) = (plan.jobs[0].key.clone(), "adjust".to_owned());
//! record.decide(&[Edit { student, item, decision: Some("-5".into()), ..Edit::default() }])?;
//! assert_eq!(record.report()?.submissions[0].score, 65.0);
//! # anyhow::Ok(())
//! ```

pub mod course;
mod decided;
mod record;
mod report;
mod score;
mod sheet;

pub use decided::{
    ADJUST, Decided, Decision, OVERWRITE_GRADE, Reopened, Ruling, Signature, TOTAL, WHOLE_PROGRAM,
    WHOSE_WORK,
};
pub use record::{
    Edit, Finding, Job, NotSaved, Plan, PlaySettings, Record, Setting, Settings, Why,
    default_marker,
};
pub use report::{
    Cause, Change, CheckResult, Choice, Group, Outcome, Overall, Report, Stray, StudentResult,
    TextOptions, html,
};
pub use score::rubric::{CoursePoints, Line, Rubric};
pub use score::{Parts, Role, Term};
pub use sheet::read as read_sheet;

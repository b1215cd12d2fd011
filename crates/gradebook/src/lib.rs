//! Keeps verdicts and decisions, and makes scores, sheets and pages of them. It plays nothing.

pub mod course;
mod decided;
mod record;
pub mod report;
pub mod score;
mod sheet;

pub use decided::{
    ADJUST, Decided, Decision, OVERWRITE_GRADE, Reopened, Ruling, Signature, TOTAL, WHOLE_PROGRAM,
    WHOSE_WORK,
};
pub use record::{
    Edit, Finding, Job, NotSaved, Plan, PlaySettings, Record, Saved, Setting, Settings, Why,
    default_marker,
};
pub use report::{
    Cause, Change, CheckResult, Choice, Group, Outcome, Overall, Report, Stray, StudentResult, html,
};
pub use score::rubric::{CoursePoints, Rubric};
pub use score::{Parts, Role, Term};
pub use sheet::read as read_sheet;

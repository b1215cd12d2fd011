//! Keeps verdicts and decisions, and makes scores, sheets and pages of them. It plays nothing.

pub mod course;
mod decided;
pub mod report;
pub mod score;
pub mod sheet;
pub mod work;

pub use decided::{
    ADJUST, Decided, Decision, OVERWRITE_GRADE, Reopened, Ruling, Signature, TOTAL, WHOLE_PROGRAM,
    WHOSE_WORK,
};
pub use report::{
    Cause, Change, CheckResult, Choice, Group, Outcome, Overall, Report, Stray, StudentResult, html,
};
pub use score::rubric::{CoursePoints, Rubric};
pub use score::{Parts, Role, Term};

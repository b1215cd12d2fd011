//! Keeps verdicts and decisions, and makes scores, sheets and pages of them. It plays nothing.

pub mod report;
pub mod score;
pub mod sheet;
pub mod work;

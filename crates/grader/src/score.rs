//! From verdicts to points.

pub(crate) mod rubric;

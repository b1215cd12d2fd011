//! From downloads, archives and names to one submission a student.

pub(crate) mod class;
pub(crate) mod submission;

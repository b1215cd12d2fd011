//! From downloads, archives and names to one submission a student.

mod allowance;
mod archive;
mod bulk;
pub(crate) mod class;
mod member;
mod role;
mod shared_file;
pub(crate) mod submission;
pub(crate) mod unpack;

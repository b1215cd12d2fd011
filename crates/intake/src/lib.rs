//! From downloads, archives and names to one submission a student.

mod allowance;
mod archive;
mod bulk;
pub mod class;
mod member;
mod role;
mod shared_file;
pub mod submission;
pub mod unpack;

pub use class::Class;
pub use submission::Submission;

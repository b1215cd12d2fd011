//! What every crate of the grader needs, and none owns.
//!
//! - [`text`] decodes files, and makes a stranger's text safe to print.
//! - [`files`] lists folders in a fixed order, and replaces a file in one step.
//! - [`exit`] names the exit codes.
//! - [`interrupt`] lets long work notice Ctrl-C.
//! - [`refusal`] tells a submission that cannot be played from an error of the grader's own.
//! - [`site`] says where in its source a running program is.
//!
//! ```
//! use tictactoe_common::text;
//!
//! assert_eq!(text::decode(b"\xef\xbb\xbfX wins\r\n"), "X wins\n");
//! assert_eq!(text::one_line("\x1b[2J"), r"\u{1b}[2J");
//! ```

mod digest;
pub mod exit;
pub mod files;
pub mod interrupt;
pub mod refusal;
pub mod site;
pub mod text;

pub use digest::Digest;
pub use interrupt::Interrupted;

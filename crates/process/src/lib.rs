//! Starts, contains and talks to a console program. It knows no tic-tac-toe.
//!
//! A [`Process`] is a running program. Each [`Answer`] is what it printed until it asked for a
//! line, ended or got stuck. Dropping the process ends it, and everything that it started.
//!
//! ```
//! # #[cfg(target_os = "linux")] {
//! use std::process::Command;
//! use std::time::Duration;
//! use tictactoe_process::{Process, State};
//!
//! let mut command = Command::new("sh");
//! command.args(["-c", "printf 'Name? '; read name; echo Hello, $name"]);
//! let mut process = Process::start(command, None)?;
//! let timeout = Duration::from_secs(20);
//!
//! let answer = process.answer(timeout)?;
//! assert_eq!((answer.output.as_str(), answer.state), ("Name? ", State::Waiting));
//! process.type_line("X");
//! assert_eq!(process.answer(timeout)?.output, "Hello, X\n");
//! # }
//! # anyhow::Ok(())
//! ```
//!
//! A [`Jail`] keeps a program away from the user's files and the network. A [`Launcher`] is an
//! interpreter that runs a program and reports on it, and a [`Standby`] keeps one for the next run.
//! All that differs between operating systems is in [`os`].

mod launcher;
mod notice;
pub mod os;
mod process;
mod timeout;

pub use launcher::{FileNames, Launcher, Standby};
pub use notice::Order;
pub use os::Purpose;
pub use os::system::Jail;
pub use os::wire::Wiring;
pub use process::{Answer, Process, State, Stuck};
pub use timeout::parse_timeout;

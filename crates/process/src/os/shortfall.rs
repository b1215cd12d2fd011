//! What this machine cannot do, said once.

use std::sync::LazyLock;

use super::system::{self, Watch};
use super::wire::is_portable;

const GUESSES: &str = "this system does not show when a program waits for input, so outside Python \
    and Java that is guessed from silence, which is slower and can leave checks for review";
#[cfg(unix)]
const NO_TERMINALS: &str =
    "this system has no pseudo-terminals, so a program run with --run must flush its prompts";

/// What this machine cannot contain or see, if anything.
pub fn shortfall() -> Option<&'static str> {
    static ALL: LazyLock<String> = LazyLock::new(|| {
        let mut all = system::shortfalls();
        all.extend((is_portable() || !Watch::sees_waiting()).then_some(GUESSES));
        #[cfg(unix)]
        all.extend((!super::descriptors::Descriptors::has_terminals()).then_some(NO_TERMINALS));
        all.join("; ")
    });
    Some(ALL.as_str()).filter(|all| !all.is_empty())
}

//! The one kind of error that is a submission's own.

use crate::interrupt;

/// Why a submission cannot be played, as a clause. It leads to a review; any other error is the
/// grader's.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// Sets a refusal apart from the grader's own errors. After Ctrl-C, no refusal can be trusted.
pub fn catch<T>(result: anyhow::Result<T>) -> anyhow::Result<Result<T, Refusal>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) => {
            interrupt::check()?;
            error.downcast().map(Err)
        }
    }
}

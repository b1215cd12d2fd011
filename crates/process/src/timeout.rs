//! The option `--timeout`.

use std::time::Duration;

/// Reads how long a program may take to answer, in seconds.
pub fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("use a number of seconds from 0.1 to 3600")
}

//! Keeps everyone but the instructor out, by a secret that only their browser is told.
//!
//! The secret is part of every address. A cookie would be sent to every other port of this machine too.

use std::io::Write;

use anyhow::{Context, Result, anyhow};
use hyper::{Method, Request, header};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

/// 128 random bits, in hexadecimal.
pub fn new_secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| anyhow!("the system gives no random numbers: {error}"))?;
    Ok(format!("{:032x}", u128::from_ne_bytes(bytes)))
}

/// Opens the secret `address` in the user's browser.
///
/// Every user of a machine can read a process's arguments. So the browser is given a file that
/// only its owner can read, and that redirects to the address. Dropping the result deletes it.
pub fn open_in_browser(address: &str) -> Result<NamedTempFile> {
    let mut redirect = tempfile::Builder::new().prefix("review-").suffix(".html").tempfile()?;
    write!(
        redirect,
        r#"<!DOCTYPE html><meta http-equiv="refresh" content="0; url={address}"><a href="{address}">Review</a>"#
    )?;
    // Detached, so that Ctrl-C stops the server and leaves the browser open.
    open::that_detached(redirect.path()).context("no browser could be started")?;
    Ok(redirect)
}

/// Compares hashes, so that the time taken does not tell how much of a guess is right.
pub fn is_secret(guess: &str, secret: &str) -> bool {
    Sha256::digest(guess) == Sha256::digest(secret)
}

/// Whether a request is meant for this machine, and, if it changes something, is from our own page.
///
/// The port is not compared, so that an SSH tunnel may give the page another.
pub fn is_local<T>(request: &Request<T>) -> bool {
    let value =
        |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = value(header::HOST.as_str()).unwrap_or_default();
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    let is_our_own = value(header::ORIGIN.as_str())
        .is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && value("sec-fetch-site").is_none_or(|site| site == "same-origin");
    let only_reads = matches!(*request.method(), Method::GET | Method::HEAD);
    matches!(name, "127.0.0.1" | "localhost") && (only_reads || is_our_own)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("GET", "host=127.0.0.1:80 sec-fetch-site=cross-site", true)]
    #[case("GET", "host=localhost:80", true)]
    #[case("GET", "host=localhost.example:80", false)]
    #[case("GET", "accept=*/*", false)]
    #[case("POST", "host=127.0.0.1:80", true)]
    #[case("POST", "host=127.0.0.1:80 origin=http://127.0.0.1:80 sec-fetch-site=same-origin", true)]
    #[case("POST", "host=127.0.0.1:80 origin=http://127.0.0.1:8080", false)]
    #[case("POST", "host=127.0.0.1:80 origin=null", false)]
    #[case("POST", "host=127.0.0.1:80 sec-fetch-site=same-site", false)]
    #[case("POST", "host=site.example origin=http://site.example", false)]
    fn other_sites_and_ports_are_refused(
        #[case] method: &str,
        #[case] headers: &str,
        #[case] expected: bool,
    ) {
        let mut request = Request::builder().method(method);
        for header in headers.split(' ') {
            let (name, value) = header.split_once('=').unwrap();
            request = request.header(name, value);
        }
        assert_eq!(is_local(&request.body(()).unwrap()), expected);
    }
}

//! Who may ask. The secret is part of every address, since a cookie would be sent to every other
//! port of this machine too.

use anyhow::{Result, anyhow};
use hyper::{Method, Request, header};
use sha2::{Digest, Sha256};

/// 128 random bits, in hexadecimal.
pub fn new_secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| anyhow!("the system gives no random numbers: {error}"))?;
    Ok(format!("{:032x}", u128::from_ne_bytes(bytes)))
}

/// How long this takes says nothing of how much of a guess is right.
pub fn is_secret(guess: &str, secret: &str) -> bool {
    Sha256::digest(guess) == Sha256::digest(secret)
}

/// Whether a request is meant for this machine, and, if it changes something, is from our own page.
///
/// The port is not compared, so that an SSH tunnel may give the page another.
pub fn is_local<T>(request: &Request<T>) -> bool {
    let value = |name: &str| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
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
        let headers = headers.split(' ').filter_map(|it| it.split_once('='));
        let request = headers
            .fold(Request::builder().method(method), |it, (name, value)| it.header(name, value));
        assert_eq!(is_local(&request.body(()).unwrap()), expected);
    }
}

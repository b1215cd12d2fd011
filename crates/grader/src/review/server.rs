//! HTTP on the loopback address. It knows nothing of grades.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::{sleep, timeout};

use tictactoe_common::interrupt;

use super::reply::{self, Reply};

const LARGEST_FORM: usize = 1 << 20;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// How often the server looks whether Ctrl-C was pressed.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// What is served.
pub trait Handler: Send + 'static {
    fn answer(&mut self, request: &Request<Bytes>) -> Reply;

    /// Called several times a second, between requests.
    fn idle(&mut self);
}

/// A request that panicked does not keep the next from being answered.
pub fn lock<H>(handler: &Mutex<H>) -> MutexGuard<'_, H> {
    handler.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Listens on 127.0.0.1 alone. Port 0 is any that is free.
pub fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
        format!("cannot listen on 127.0.0.1:{port}; give another --port, or none for a free one")
    })
}

/// Answers one request at a time until Ctrl-C, and then finishes the one in hand.
pub fn serve<H: Handler>(listener: TcpListener, handler: &Arc<Mutex<H>>) -> Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        while interrupt::check().is_ok() {
            match timeout(POLL_INTERVAL, listener.accept()).await {
                Ok(Ok((stream, _))) => {
                    let handler = Arc::clone(handler);
                    let service =
                        service_fn(move |request| exchange(request, Arc::clone(&handler)));
                    let mut http = http1::Builder::new();
                    http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIMEOUT);
                    tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
                }
                // Too many connections are open, and some will close.
                Ok(Err(_)) => sleep(POLL_INTERVAL).await,
                Err(_) => lock(handler).idle(),
            }
        }
        Ok(())
    })
}

async fn exchange(
    request: Request<Incoming>,
    handler: Arc<Mutex<impl Handler>>,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (head, body) = request.into_parts();
    let reply = match timeout(REQUEST_TIMEOUT, Limited::new(body, LARGEST_FORM).collect()).await {
        Ok(Ok(body)) => {
            let request = Request::from_parts(head, body.to_bytes());
            let work = move || lock(&handler).answer(&request);
            tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| {
                reply::text(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "The grader broke; see its terminal.",
                )
            })
        }
        Ok(Err(_)) => reply::text(
            StatusCode::PAYLOAD_TOO_LARGE,
            "The form is over the limit of 1 MiB; shorten the comment.",
        ),
        Err(_) => reply::text(StatusCode::REQUEST_TIMEOUT, "The form never came; send it again."),
    };
    Ok(reply.map(Full::from))
}

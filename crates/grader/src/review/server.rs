//! HTTP on the loopback address. It knows nothing of grades.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::{sleep, timeout};

use super::reply::{self, Reply};
use tictactoe_common::interrupt;

const LARGEST_FORM: usize = 256 << 10;
const PATIENCE: Duration = Duration::from_secs(30);
const BETWEEN_LOOKS_FOR_CTRL_C: Duration = Duration::from_millis(100);

/// Listens on 127.0.0.1 alone. Port 0 is any that is free.
pub fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
        format!("cannot listen on 127.0.0.1:{port}; give another --port, or none for a free one")
    })
}

/// Answers one request at a time until Ctrl-C, and then finishes the one in hand.
pub fn serve(
    listener: TcpListener,
    answer: impl FnMut(&Request<Bytes>) -> Reply + Send + 'static,
) -> Result<()> {
    let answer = Arc::new(Mutex::new(answer));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        while interrupt::check().is_ok() {
            match timeout(BETWEEN_LOOKS_FOR_CTRL_C, listener.accept()).await {
                Ok(Ok((stream, _))) => {
                    let answer = Arc::clone(&answer);
                    let service = service_fn(move |request| exchange(request, Arc::clone(&answer)));
                    let mut http = http1::Builder::new();
                    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
                    tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
                }
                // Too many connections are open, and some will close.
                Ok(Err(_)) => sleep(BETWEEN_LOOKS_FOR_CTRL_C).await,
                Err(_) => {}
            }
        }
        Ok(())
    })
}

async fn exchange(
    request: Request<Incoming>,
    answer: Arc<Mutex<impl FnMut(&Request<Bytes>) -> Reply + Send + 'static>>,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (head, body) = request.into_parts();
    let reply = match timeout(PATIENCE, Limited::new(body, LARGEST_FORM).collect()).await {
        Ok(Ok(body)) => {
            let request = Request::from_parts(head, body.to_bytes());
            let work = move || answer.lock().unwrap_or_else(PoisonError::into_inner)(&request);
            tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| {
                reply::words(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "The grader broke; see its terminal.",
                )
            })
        }
        Ok(Err(_)) => reply::words(
            StatusCode::PAYLOAD_TOO_LARGE,
            "The form is over the limit of 256 KiB; shorten the comment.",
        ),
        Err(_) => reply::words(StatusCode::REQUEST_TIMEOUT, "The form never came; send it again."),
    };
    Ok(reply.map(Full::from))
}

//! Responses, each with the headers that keep it from other sites.

use hyper::{Response, StatusCode, header};

use tictactoe_gradebook::html::Page;

pub type Reply = Response<Vec<u8>>;

pub const PDF: &str = "application/pdf";

pub fn page(status: StatusCode, page: Page) -> Reply {
    let policy = format!("{}; form-action 'self'; frame-ancestors 'none'", page.policy);
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy.as_str()),
        // With no referrer at all, a browser would not name the origin of our own forms either.
        (header::REFERRER_POLICY, "same-origin"),
    ];
    reply(status, "text/html; charset=utf-8", &headers, page.html.into())
}

pub fn text(status: StatusCode, text: &str) -> Reply {
    inert(status, "text/plain; charset=utf-8", "inline", format!("{text}\n").into())
}

pub fn see_other(place: &str) -> Reply {
    let headers = [(header::LOCATION, place), (header::REFERRER_POLICY, "same-origin")];
    reply(StatusCode::SEE_OTHER, "text/plain", &headers, Vec::new())
}

/// Contents in which the browser may run no script.
pub fn inert(status: StatusCode, media_type: &str, disposition: &str, body: Vec<u8>) -> Reply {
    // Some browsers show a PDF through a plug-in, which the stricter policy would turn off.
    let policy = match media_type {
        PDF => "script-src 'none'; frame-ancestors 'self'",
        _ => "default-src 'none'; frame-ancestors 'self'; sandbox",
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CONTENT_DISPOSITION, disposition),
    ];
    reply(status, media_type, &headers, body)
}

fn reply(
    status: StatusCode,
    media_type: &str,
    headers: &[(header::HeaderName, &str)],
    body: Vec<u8>,
) -> Reply {
    let mut builder = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, media_type)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CACHE_CONTROL, "no-store")
        .header("cross-origin-resource-policy", "same-origin");
    for (name, value) in headers {
        builder = builder.header(name, *value);
    }
    builder.body(body).expect("what goes into a header is encoded first")
}

/// A file that the browser saves under `name`, and does not show.
pub fn download(name: &str, bytes: Vec<u8>) -> Reply {
    let disposition = format!("attachment; filename*=UTF-8''{}", encoded(name));
    inert(StatusCode::OK, "application/octet-stream", &disposition, bytes)
}

/// Text as one part of an address, or as the name of a download.
pub fn encoded(text: &str) -> String {
    let form: String = form_urlencoded::byte_serialize(text.as_bytes()).collect();
    form.replace('+', "%20").replace('*', "%2A")
}

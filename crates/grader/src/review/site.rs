//! What each address answers, and when the folder's sheets and pages are brought up to date.

use std::collections::HashMap;
use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use hyper::body::Bytes;
use hyper::{Method, Request, StatusCode};
use tictactoe_gradebook::course::CourseFile;
use tictactoe_gradebook::{Record, Report, StudentResult, html};

use super::card::Context;
use super::files::{self, Files};
use super::form::{Form, Refusal};
use super::reply::{self, Reply};
use super::server::{self, Handler};
use super::{guard, item_page, student_page};

/// The shortest pause after a save before the outputs are written.
const SHORTEST_PAUSE: Duration = Duration::from_millis(200);

/// The marking pages of one record.
pub struct Site {
    record: Record,
    marker: String,
    secret: String,
    /// Each handed-in file has a secret of its own, since a PDF can read its own address.
    file_secrets: HashMap<PathBuf, String>,
    /// When the outputs are next written. Writing those of a large class takes far longer than a
    /// save, so it waits for a pause.
    publish_at: Option<Instant>,
    publishing_takes: Duration,
    publishing_error: Option<String>,
}

/// A page with cards to decide on.
#[derive(Clone, Copy)]
enum Marking<'a> {
    /// By the student's key.
    Student(&'a str),
    /// By the item's id.
    Item(&'a str),
}

impl Site {
    /// `marker` is the name under which `record` signs decisions.
    pub fn new(record: Record, marker: String) -> Result<Self> {
        Ok(Self {
            record,
            marker,
            secret: guard::new_secret()?,
            file_secrets: HashMap::new(),
            publish_at: None,
            publishing_takes: Duration::ZERO,
            publishing_error: None,
        })
    }

    /// The path of the class page. Whoever knows it may mark.
    pub fn home(&self) -> String {
        format!("/{}/", self.secret)
    }

    /// Serves until Ctrl-C, and gives the class as it is then published.
    pub fn serve(self, listener: TcpListener) -> Result<Arc<Report>> {
        let site = Arc::new(Mutex::new(self));
        server::serve(listener, &site)?;
        server::lock(&site).publish()
    }

    /// Rewrites the folder's sheets, pages and course files.
    pub fn publish(&mut self) -> Result<Arc<Report>> {
        let start = Instant::now();
        let published = self.record.publish();
        self.publish_at = None;
        self.publishing_takes = start.elapsed();
        self.publishing_error = published.as_ref().err().map(|error| {
            format!("The decisions are saved, but the sheets are not up to date: {error:#}")
        });
        published
    }

    fn route(&mut self, request: &Request<Bytes>) -> Result<Reply> {
        let path = request.uri().path().trim_start_matches('/');
        let (secret, page) = path.split_once('/').unwrap_or((path, "index.html"));
        if !guard::is_local(request) {
            return Ok(forbidden());
        }
        if path == "favicon.ico" {
            return Ok(reply::inert(StatusCode::NO_CONTENT, "image/png", "inline", Vec::new()));
        }
        if !guard::is_secret(secret, &self.secret) {
            let file = self.file_secrets.iter().find(|(_, own)| guard::is_secret(secret, own));
            return file.map_or_else(|| Ok(forbidden()), |(path, _)| files::send(path));
        }
        let decoded = percent_encoding::percent_decode_str(page).decode_utf8_lossy();
        let student_in = |folder| decoded.strip_prefix(folder)?.strip_suffix(".html");
        let item = decoded.strip_prefix("items/").map(Marking::Item);
        let marking = student_in("students/").map(Marking::Student).or(item);
        match (request.method(), marking) {
            (&Method::POST, Some(marking)) => self.save(marking, page, request.body()),
            (&Method::GET | &Method::HEAD, Some(marking)) => self.draw(marking, None),
            (&Method::GET | &Method::HEAD, None) => match student_in("preview/students/") {
                Some(key) => self.preview(key),
                None if page.is_empty() => self.class_page(),
                None if page == "index.html" => Ok(reply::see_other(&self.home())),
                None => self.course_file(page),
            },
            _ => Ok(not_found()),
        }
    }

    fn save(&mut self, marking: Marking, page: &str, body: &[u8]) -> Result<Reply> {
        let mut form = Form::parse(body);
        if let Marking::Student(key) = marking {
            form.students = vec![key.to_owned()];
        }
        let address = format!("{}{page}#{}", self.home(), reply::encoded(&form.card));
        if let Err(refusal) = form.save(&self.record) {
            return self.draw(marking, Some(&refusal));
        }
        self.publish_at = Some(Instant::now() + SHORTEST_PAUSE.max(self.publishing_takes * 2));
        Ok(reply::see_other(&address))
    }

    fn draw(&mut self, marking: Marking, refusal: Option<&Refusal>) -> Result<Reply> {
        let report = self.record.report()?;
        let page = match marking {
            Marking::Student(key) => {
                let Some(student) = report.student(key) else { return Ok(not_found()) };
                let files = self.files_of(student)?;
                let context = self.context(&report, refusal);
                student_page::draw(&context, &self.record, student, files)?
            }
            Marking::Item(id) => {
                let context = self.context(&report, refusal);
                let Some(page) = item_page::draw(&context, id)? else { return Ok(not_found()) };
                page
            }
        };
        let status = refusal.map_or(StatusCode::OK, |_| StatusCode::UNPROCESSABLE_ENTITY);
        Ok(reply::page(status, page))
    }

    fn context<'a>(&'a self, report: &'a Report, refusal: Option<&'a Refusal>) -> Context<'a> {
        let warnings = self.publishing_error.iter().chain(&report.warnings).cloned().collect();
        Context::new(report, &self.marker, warnings, refusal)
    }

    fn files_of(&mut self, student: &StudentResult) -> Result<Files> {
        let address_of = |path: &Path| {
            let secret = self.file_secrets.entry(path.to_owned()).or_insert(guard::new_secret()?);
            Ok(format!("/{secret}/{}", reply::encoded(&tictactoe_common::files::name(path))))
        };
        Files::read(&self.record.files_of(student), student.file.as_deref(), address_of)
    }

    fn preview(&self, key: &str) -> Result<Reply> {
        let report = self.record.report()?;
        let Some(student) = report.student(key) else { return Ok(not_found()) };
        Ok(reply::page(StatusCode::OK, html::student_page(&report, student)?))
    }

    fn class_page(&mut self) -> Result<Reply> {
        // The page shows a failure to publish among its warnings.
        let report = self.publish().or_else(|_| self.record.report())?;
        let warning = self.publishing_error.as_deref();
        let mode = html::Mode::Marking { warning, folder: self.record.folder() };
        Ok(reply::page(StatusCode::OK, html::class_page(&report, mode)?))
    }

    /// Publishes first, so that the file holds every decision.
    fn course_file(&mut self, name: &str) -> Result<Reply> {
        let report = self.publish()?;
        let is_offered = |file: &CourseFile| file.name == name && file.contents.is_ok();
        if name != "gradebook.csv" && !report.export.files.iter().any(is_offered) {
            return Ok(not_found());
        }
        let path = self.record.folder().join(name);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(reply::download(name, bytes))
    }
}

impl Handler for Site {
    fn answer(&mut self, request: &Request<Bytes>) -> Reply {
        self.route(request).unwrap_or_else(|error| {
            let text = format!("{error:#}\n\nPut that right, and then try again.");
            reply::text(StatusCode::INTERNAL_SERVER_ERROR, &text)
        })
    }

    fn idle(&mut self) {
        if self.publish_at.is_some_and(|time| time <= Instant::now()) {
            // The error is kept for the next page, and for Ctrl-C to try again.
            let _ = self.publish();
        }
    }
}

fn forbidden() -> Reply {
    let text = "Open the whole address that `review` printed. It is another at each start.";
    reply::text(StatusCode::FORBIDDEN, text)
}

fn not_found() -> Reply {
    reply::text(StatusCode::NOT_FOUND, "There is no such student or page. Go back to the class.")
}

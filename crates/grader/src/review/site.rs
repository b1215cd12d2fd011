//! What each address answers. The record is read afresh every time.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use hyper::body::Bytes;
use hyper::{Method, Request, StatusCode};

use super::entry::{Entry, Refusal};
use super::reply::{self, Reply};
use super::{guard, marking, panes, work};
use crate::record::Record;
use tictactoe_gradebook::report::{Report, StudentResult, html};

pub struct Site {
    record: Record,
    secret: String,
    /// Each handed-in file has a secret of its own, since a PDF can read its own address.
    files: HashMap<PathBuf, String>,
    /// Warnings that the record gives once, such as that it has put a decision back.
    news: Vec<String>,
}

impl Site {
    /// `published` is what the record has just written.
    pub fn new(record: Record, published: &Report) -> Result<Self> {
        let mut site =
            Self { record, secret: guard::new_secret()?, files: HashMap::new(), news: Vec::new() };
        site.keep_news(published)?;
        Ok(site)
    }

    /// The path of the class page. Whoever knows it may mark.
    pub fn home(&self) -> String {
        format!("/{}/", self.secret)
    }

    pub fn answer(&mut self, request: &Request<Bytes>) -> Reply {
        self.route(request).unwrap_or_else(|error| {
            let words = format!("{error:#}\n\nPut that right, and then try again.");
            reply::words(StatusCode::INTERNAL_SERVER_ERROR, &words)
        })
    }

    fn route(&mut self, request: &Request<Bytes>) -> Result<Reply> {
        let path = request.uri().path().trim_start_matches('/');
        let (secret, page) = path.split_once('/').unwrap_or((path, "/"));
        if !guard::is_local(request) {
            return Ok(forbidden());
        }
        if path == "favicon.ico" {
            return Ok(reply::inert(StatusCode::NO_CONTENT, "image/png", "inline", Vec::new()));
        }
        if !guard::is_secret(secret, &self.secret) {
            let file = self.files.iter().find(|(_, own)| guard::is_secret(secret, own));
            return file.map_or_else(|| Ok(forbidden()), |(path, _)| work::send(path));
        }
        let report = self.report()?;
        let student = |page: &str| report.submissions.iter().find(|graded| graded.page == page);
        let preview = page.strip_prefix("preview/").and_then(student);
        Ok(match (request.method(), student(page), preview) {
            (&Method::POST, Some(graded), _) => self.save(graded, request.body())?,
            (method, ..) if method != Method::GET && method != Method::HEAD => not_found(),
            (_, Some(graded), _) => self.marking(&report, graded, None)?,
            (_, _, Some(graded)) => {
                reply::page(StatusCode::OK, html::student_page(&report.title, graded)?)
            }
            _ if page.is_empty() => reply::page(StatusCode::OK, html::class_page(&report, true)?),
            _ if matches!(page, "/" | "index.html") => reply::see_other(&self.home()),
            _ => not_found(),
        })
    }

    fn save(&mut self, graded: &StudentResult, form: &[u8]) -> Result<Reply> {
        let entry = Entry::parse(form);
        match entry.save(&self.record, graded) {
            Ok(published) => {
                self.keep_news(&published)?;
                let item = reply::encoded(&entry.item);
                Ok(reply::see_other(&format!("{}{}#{item}", self.home(), graded.page)))
            }
            Err(error) => {
                let report = self.report()?;
                let now = report.submissions.iter().find(|it| it.key == graded.key);
                self.marking(&report, now.unwrap_or(graded), Some(Refusal { entry, error }))
            }
        }
    }

    fn report(&self) -> Result<Report> {
        let mut report = self.record.report()?;
        report.warnings.extend(self.news.iter().cloned());
        Ok(report)
    }

    fn keep_news(&mut self, published: &Report) -> Result<()> {
        if !published.warnings.is_empty() {
            let standing = self.record.report()?.warnings;
            let news = published.warnings.iter().filter(|it| !standing.contains(it));
            self.news.extend(news.cloned());
        }
        Ok(())
    }

    fn marking(
        &mut self,
        report: &Report,
        graded: &StudentResult,
        refusal: Option<Refusal>,
    ) -> Result<Reply> {
        let folder = self.record.files_of(graded);
        let files = if folder.is_dir() { work::list(&folder)? } else { Vec::new() };
        let mut addressed = Vec::new();
        for file in files {
            let secret = self.files.entry(file.path.clone()).or_insert(guard::new_secret()?);
            let name = reply::encoded(&tictactoe_common::files::name(&file.path));
            addressed.push((format!("/{secret}/{name}"), file));
        }
        let status = refusal.as_ref().map_or(StatusCode::OK, |_| StatusCode::UNPROCESSABLE_ENTITY);
        let panes = panes::Panes::of(&folder, addressed, graded.file.as_deref());
        Ok(reply::page(status, marking::page(report, graded, panes, refusal.as_ref())?))
    }
}

fn forbidden() -> Reply {
    let words = "Open the whole address that `review` printed. It is another at each start.";
    reply::words(StatusCode::FORBIDDEN, words)
}

fn not_found() -> Reply {
    reply::words(StatusCode::NOT_FOUND, "There is no such student or page. Go back to the class.")
}

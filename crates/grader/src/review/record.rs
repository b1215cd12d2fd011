//! The record, with the interface that the pages use.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use tictactoe_gradebook::{Decided, Decision, Report, StudentResult};

pub struct Record(crate::record::Record);

pub struct Edit {
    pub student: String,
    pub item: String,
    pub decision: Option<String>,
    pub comment: Option<String>,
    pub seen: Option<String>,
}

pub struct NotSaved {
    pub why: Why,
}

pub enum Why {
    Stale(Box<Decided>),
    NewWork,
    Failed(anyhow::Error),
}

impl fmt::Display for NotSaved {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.why {
            Why::Failed(error) => write!(formatter, "{error:#}"),
            _ => formatter.write_str("the page is out of date"),
        }
    }
}

impl Record {
    pub fn open(path: &Path, _marker: &str) -> Result<Self> {
        crate::record::Record::open(path).map(Self)
    }

    pub fn report(&self) -> Result<Arc<Report>> {
        self.0.report().map(Arc::new)
    }

    pub fn publish(&self) -> Result<Arc<Report>> {
        self.0.publish().map(Arc::new)
    }

    pub fn folder(&self) -> &Path {
        self.0.folder()
    }

    pub fn files_of(&self, student: &StudentResult) -> PathBuf {
        self.0.files_of(student)
    }

    pub fn history(&self, _student: &str, _item: &str) -> Result<Vec<Decision>> {
        Ok(Vec::new())
    }

    pub fn decide(&self, edits: &[Edit]) -> Result<(), NotSaved> {
        let failed = |error| NotSaved { why: Why::Failed(error) };
        let report = self.report().map_err(failed)?;
        for edit in edits {
            let student = report.student(&edit.student).ok_or(NotSaved { why: Why::NewWork })?;
            let now = student.decided(&edit.item);
            if edit.seen.as_ref().is_some_and(|seen| *seen != now.token) {
                return Err(NotSaved { why: Why::Stale(Box::new(now.clone())) });
            }
            let decision = edit.decision.clone().unwrap_or_else(|| now.text());
            let comment = edit.comment.as_ref().unwrap_or(&now.comment);
            self.0.decide(&edit.student, &edit.item, &decision, comment, None).map_err(failed)?;
        }
        Ok(())
    }
}

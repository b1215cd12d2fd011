//! One form, as the instructor sent it.

use anyhow::{Context, Result, ensure};

use crate::record::Record;
use tictactoe_gradebook::report::{Report, StudentResult};
use tictactoe_gradebook::{ADJUST, Decided, TOTAL};

/// A field is None where it is as the page drew it. It then leaves the record as that is now, so
/// that a page left open undoes nothing that was written in a spreadsheet or in another tab.
#[derive(Debug, Default, PartialEq)]
pub struct Entry {
    pub item: String,
    version: String,
    pub decision: Option<Change>,
    pub comment: Option<Change>,
}

#[derive(Debug, PartialEq)]
pub struct Change {
    from: String,
    pub to: String,
}

/// An entry that was not saved, and why.
pub struct Refusal {
    pub entry: Entry,
    pub error: anyhow::Error,
}

impl Entry {
    pub fn parse(form: &[u8]) -> Self {
        let field = |name: &str| {
            let (_, value) = form_urlencoded::parse(form).find(|(it, _)| it == name)?;
            Some(value.replace("\r\n", "\n").trim().to_owned())
        };
        let [item, version, was, was_points, was_comment] =
            ["item", "version", "was", "was-points", "was-comment"]
                .map(|name| field(name).unwrap_or_default());
        let points = field("points").filter(|points| *points != was_points);
        let comment = field("comment").filter(|comment| *comment != was_comment);
        Self {
            item,
            version,
            decision: field("decision").or(points).map(|to| Change { from: was, to }),
            comment: comment.map(|to| Change { from: was_comment, to }),
        }
    }

    /// Gives the class as it has then been published.
    pub fn save(&self, record: &Record, graded: &StudentResult) -> Result<Report> {
        let decided = match self.item.as_str() {
            ADJUST => graded.adjust(),
            TOTAL => graded.total(),
            id => {
                &graded.check(id).context("the rubric has no such item; reload the page")?.decided
            }
        };
        if self.decision.is_none() && self.comment.is_none() {
            // The last try may have saved the decision, and failed to write a sheet.
            return record.publish();
        }
        let version = Some(self.version.as_str()).filter(|version| !version.is_empty());
        ensure!(
            version.is_none() || version == graded.version.as_deref(),
            "new work of this student has been graded since this page was drawn; reload it"
        );
        let decision = merged(self.decision.as_ref(), decision_of(decided), "decision")?;
        let comment = merged(self.comment.as_ref(), comment_of(decided).into(), "comment")?;
        record.decide(&graded.key, &self.item, &decision, &comment, version)
    }
}

pub fn decision_of(decided: &Decided) -> String {
    decided.decision.map(|decision| decision.to_string()).unwrap_or_default()
}

/// The comment to go on from, which may be that of a decision that is asked again.
pub fn comment_of(decided: &Decided) -> &str {
    match decided.reopened.as_ref().and_then(|reopened| reopened.earlier()) {
        Some(earlier) if decided.comment.is_empty() => earlier.comment.trim(),
        _ => decided.comment.trim(),
    }
}

fn merged(change: Option<&Change>, now: String, what: &str) -> Result<String> {
    let Some(Change { from, to }) = change else { return Ok(now) };
    let news = if now.is_empty() { "been removed".into() } else { format!("become \"{now}\"") };
    ensure!(
        now == *from || now == *to,
        "the {what} has {news} since this page was drawn; save again to put yours in its place"
    );
    Ok(to.clone())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("was=pass&points=&comment=Good", "pass", Some("pass"))]
    #[case("was=pass&points=", "fail", Some("fail"))]
    #[case("was=pass&points=2", "pass", Some("2"))]
    #[case("was=2&was-points=2&points=", "2", Some(""))]
    #[case("was=2&was-points=2&points=3&decision=fail", "2", Some("fail"))]
    #[case("was=&decision=pass", "fail", None)]
    fn only_what_was_changed_is_written_and_never_over_news(
        #[case] form: &str,
        #[case] now: &str,
        #[case] expected: Option<&str>,
    ) {
        let entry = Entry::parse(form.as_bytes());
        assert_eq!(merged(entry.decision.as_ref(), now.into(), "").ok().as_deref(), expected);
    }
}

//! What the instructor sends from a card, and what comes of it.

use std::collections::HashMap;

use tictactoe_gradebook::{Edit, NotSaved, Record, Why};

/// One item's decision and comment, for one student or several.
#[derive(Debug, Default, PartialEq)]
pub struct Form {
    pub item: String,
    /// The id of the card, on a page that has several for one item.
    pub card: String,
    /// The students' keys.
    pub students: Vec<String>,
    /// For each student, the token of the decision that the page showed.
    seen: HashMap<String, String>,
    /// The points and the comment, where their fields differ from what the page showed.
    pub typed_points: Option<String>,
    pub typed_comment: Option<String>,
    button: Option<Button>,
    /// The page has shown that someone else decided first, and Enter alone must not overrule that.
    needs_confirmation: bool,
}

#[derive(Debug, PartialEq)]
enum Button {
    /// Pass, Fail, or an answer to a question.
    Decide(String),
    /// Gives an earlier decision again, with its comment.
    Keep { decision: String, comment: String },
    /// Takes back the decision and its comment.
    Undo,
    /// Saves the fields over a newer decision.
    Replace,
}

/// A form that was not saved.
pub struct Refusal {
    pub form: Form,
    pub reason: String,
    /// Whether the record holds something newer than the page showed.
    pub is_outdated: bool,
}

const OUTDATED: &str =
    "this was changed elsewhere since the page was loaded. Esc drops what you typed.";
const NEW_WORK: &str = "newer work has been graded since the page was loaded, and is shown now. \
                        Esc drops what you typed.";

impl Form {
    pub fn parse(body: &[u8]) -> Self {
        let mut form = Self::default();
        let mut fields = HashMap::new();
        for (name, value) in form_urlencoded::parse(body) {
            let value = value.replace("\r\n", "\n");
            if name == "student" {
                form.students.push(value);
            } else if let Some(student) = name.strip_prefix("seen.") {
                form.seen.insert(student.to_owned(), value);
            } else {
                fields.insert(name.into_owned(), value);
            }
        }
        let changed = |name: &str| {
            let typed = fields.get(name)?.trim();
            let shown = fields.get(&format!("was-{name}")).map_or("", |shown| shown.trim());
            (typed != shown).then(|| typed.to_owned())
        };
        form.typed_points = changed("points");
        form.typed_comment = changed("comment");
        form.button = Button::among(&fields);
        form.needs_confirmation = fields.contains_key("needs-confirmation");
        form.item = fields.remove("item").unwrap_or_default();
        form.card = fields.remove("card").unwrap_or_else(|| form.item.clone());
        form
    }

    /// The decision and the comment to save. None leaves what the record holds.
    fn changes(&self) -> (Option<String>, Option<String>) {
        let typed_comment = self.typed_comment.clone();
        match &self.button {
            None | Some(Button::Replace) => (self.typed_points.clone(), typed_comment),
            Some(Button::Decide(decision)) => (Some(decision.clone()), typed_comment),
            Some(Button::Keep { decision, comment }) => {
                (Some(decision.clone()), typed_comment.or_else(|| Some(comment.clone())))
            }
            Some(Button::Undo) => (Some(String::new()), Some(String::new())),
        }
    }

    /// Saves it for all of its students, or for none.
    pub fn save(self, record: &Record) -> Result<(), Box<Refusal>> {
        let (decision, comment) = self.changes();
        if decision.is_none() && comment.is_none() {
            return Ok(());
        }
        if self.students.is_empty() {
            return Err(self.refused("no student is ticked.", false));
        }
        if self.needs_confirmation && self.button.is_none() {
            return Err(self.refused(OUTDATED, true));
        }
        let edit = |student: &String| Edit {
            student: student.clone(),
            item: self.item.clone(),
            decision: decision.clone(),
            comment: comment.clone(),
            seen: self.seen.get(student).cloned(),
        };
        let edits: Vec<Edit> = self.students.iter().map(edit).collect();
        match record.decide(&edits) {
            Ok(_) => Ok(()),
            Err(NotSaved { why: Why::Stale(_), .. }) => Err(self.refused(OUTDATED, true)),
            Err(NotSaved { why: Why::NewWork, .. }) => Err(self.refused(NEW_WORK, true)),
            Err(other) => Err(self.refused(&other.to_string(), false)),
        }
    }

    fn refused(self, reason: &str, is_outdated: bool) -> Box<Refusal> {
        Box::new(Refusal { form: self, reason: reason.to_owned(), is_outdated })
    }
}

impl Button {
    fn among(fields: &HashMap<String, String>) -> Option<Self> {
        if let Some(decision) = fields.get("decision") {
            Some(Self::Decide(decision.clone()))
        } else if let Some(kept) = fields.get("keep") {
            // A button has one value, so the decision is its first line and the comment the rest.
            let (decision, comment) = kept.split_once('\n').unwrap_or((kept, ""));
            Some(Self::Keep { decision: decision.to_owned(), comment: comment.to_owned() })
        } else if fields.contains_key("undo") {
            Some(Self::Undo)
        } else if fields.contains_key("replace") {
            Some(Self::Replace)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("points=&comment=Good", None, Some("Good"))]
    #[case("was-points=2&points=+2+&was-comment=a%0Ab&comment=a%0D%0Ab", None, None)]
    #[case("was-points=2&points=", Some(""), None)]
    #[case("was-points=2&points=3&decision=fail", Some("fail"), None)]
    #[case("was-comment=Bad&comment=Bad&undo=", Some(""), Some(""))]
    #[case("keep=7%0D%0AOne%0D%0ATwo", Some("7"), Some("One\nTwo"))]
    #[case("keep=7%0AOld&comment=New", Some("7"), Some("New"))]
    fn only_what_was_changed_is_saved(
        #[case] body: &str,
        #[case] decision: Option<&str>,
        #[case] comment: Option<&str>,
    ) {
        let changes = Form::parse(body.as_bytes()).changes();
        assert_eq!((changes.0.as_deref(), changes.1.as_deref()), (decision, comment));
    }
}

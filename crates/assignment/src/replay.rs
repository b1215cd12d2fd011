//! The command that plays a failing game again.

use crate::{Assignment, Status, Verdict};

impl Verdict {
    /// Whether it is a failure or a review with a game that can be typed again.
    pub fn can_be_replayed(&self) -> bool {
        matches!(self.status, Status::Fail | Status::Review) && !self.evidence.inputs.is_empty()
    }

    /// What a student types to see this verdict's game again. `path` is their submission.
    pub fn replay_command(&self, assignment: Assignment, path: &str) -> Option<String> {
        let command = format!("{} --failure {}", assignment.play_command(path), self.check.id());
        self.can_be_replayed().then_some(command)
    }
}

impl Assignment {
    /// What a student types to play the submission at `path`.
    pub fn play_command(self, path: &str) -> String {
        let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
        format!("tictactoe-grader play {} {}", self.id(), shell_word(&path))
    }
}

/// Quotes a path or an option's value, so that a shell takes it as one word of plain text.
///
/// The reader may use another system than the grader did. Double quotes mean the same in `sh`,
/// PowerShell and `cmd`, so they are used unless one of those would expand something inside them.
pub fn shell_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '!', '%']) || word.ends_with('\\') {
        format!("'{}'", word.replace('\'', r#"'"'"'"#))
    } else {
        format!("\"{word}\"")
    }
}

#[test]
fn a_file_name_stays_one_word_of_text() {
    let cases = [
        ("src/TicTacToe.java", "src/TicTacToe.java"),
        ("my game (1).py", r#""my game (1).py""#),
        (r"C:\work\game.py", r#""C:\work\game.py""#),
        ("it's $(date).py", r#"'it'"'"'s $(date).py'"#),
    ];
    for (name, quoted) in cases {
        assert_eq!(shell_word(name), quoted);
    }
}

//! Earlier releases stored a verdict as text. This finds its boards, typing and cause again.

use std::collections::BTreeSet;

use tictactoe_assignment::{
    Board, Check, Dialogue, DialogueLine, Evidence, Message, Status, Verdict,
};

pub(super) fn verdict(
    check: Check,
    status: Status,
    words: &str,
    inputs: Vec<String>,
    dialogue: &str,
) -> Verdict {
    let dialogue = Dialogue(dialogue.lines().map(dialogue_line).collect());
    Verdict {
        evidence: Evidence { inputs, dialogue, ..Evidence::default() },
        hidden_by: cause(words).filter(|cause| *cause != check),
        ..Verdict::new(check, status, message(words))
    }
}

/// These are the sentences that those releases gave to a hidden check.
fn cause(message: &str) -> Option<Check> {
    if message.starts_with("The submission was not played")
        || message == "The program does not compile."
    {
        return Some(Check::Runs);
    }
    let id = message.strip_prefix("Not judged: see ")?.strip_suffix(" first.")?;
    serde_json::from_value(id.into()).ok()
}

/// A board was written row by row, as in `[X-O/---/--X]`.
fn message(text: &str) -> Message {
    let (mut message, mut rest) = (Message::default(), text);
    while let Some((before, after)) = rest.split_once('[') {
        let found = after.split_once(']').and_then(|(rows, end)| Some((board(rows)?, end)));
        (message, rest) = match found {
            Some((board, end)) => (message.and(before).and(board), end),
            None => (message.and(before).and("["), after),
        };
    }
    message.and(rest)
}

/// Three rows of three, with at most two kinds of mark.
fn board(text: &str) -> Option<Board> {
    if text.contains('[') || text.split('/').any(|row| row.chars().count() != 3) {
        return None;
    }
    let cell = |mark: char| (mark != '-').then(|| mark.to_string());
    let cells: Vec<_> = text.chars().filter(|&mark| mark != '/').map(cell).collect();
    if cells.iter().flatten().collect::<BTreeSet<_>>().len() > 2 {
        return None;
    }
    cells.try_into().ok().map(Board)
}

/// Typing was written `<<text>>`, and the program's own `<<` as `\<<`.
fn dialogue_line(line: &str) -> DialogueLine {
    let (mut printed, mut rest) = (String::new(), line);
    while let Some((before, after)) = rest.split_once("<<") {
        let words = before.trim_end_matches('\\');
        let backslashes = before.len() - words.len();
        printed += &before[..words.len() + backslashes / 2];
        if backslashes % 2 == 0
            && let Some(typed) = after.strip_suffix(">>")
        {
            // A prompt may end in a `<` of its own.
            let bare = typed.trim_start_matches('<');
            printed += &typed[..typed.len() - bare.len()];
            return DialogueLine { printed, typed: Some(bare.to_owned()) };
        }
        printed += "<<";
        rest = after;
    }
    DialogueLine { printed: printed + rest, typed: None }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use tictactoe_assignment::Part;

    use super::*;

    #[test]
    fn positions_become_boards_and_other_brackets_stay() {
        let text = "[[é-O/---/--é], not [yes/nah/huh] or [XO/----/---] [";
        assert!(matches!(message(text).parts(), [Part::Text(_), Part::Board(_), Part::Text(_)]));
        assert_eq!(message(text).to_string(), text);
    }

    #[rstest]
    #[case("Row? <<1>>", "Row? ", Some("1"))]
    #[case(r"\<<Menu>> a\\\<<b", r"<<Menu>> a\<<b", None)]
    #[case(r"\<<Go>> \\<<>>", r"<<Go>> \", Some(""))]
    #[case(r"a\b <<<2>>", r"a\b <", Some("2"))]
    fn only_typing_is_taken_for_typing(
        #[case] text: &str,
        #[case] printed: &str,
        #[case] typed: Option<&str>,
    ) {
        let line = DialogueLine { printed: printed.to_owned(), typed: typed.map(str::to_owned) };
        assert_eq!(line.to_string(), text);
        assert_eq!(dialogue_line(text), line);
    }
}

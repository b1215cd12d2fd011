//! A message, with each position that it names drawn as a board.

use askama::Template;
use askama::filters::HtmlSafe;

const EMPTY: char = '-';

#[derive(Template)]
#[template(path = "prose.html")]
pub struct Prose {
    pieces: Vec<Piece>,
}

impl HtmlSafe for Prose {}

#[derive(Debug, PartialEq)]
enum Piece {
    Words(String),
    /// As it is written, such as `X-O/---/--X`.
    Board(String),
}

impl Prose {
    pub fn of(message: &str) -> Self {
        let (mut pieces, mut shown) = (Vec::new(), 0);
        for (start, _) in message.match_indices('[') {
            if let Some(position) = position(&message[start + 1..]) {
                pieces.push(Piece::Words(message[shown..start].to_owned()));
                pieces.push(Piece::Board(position.to_owned()));
                shown = start + position.len() + "[]".len();
            }
        }
        pieces.push(Piece::Words(message[shown..].to_owned()));
        Self { pieces }
    }
}

/// The position that a text starts with: three rows of three, with at most two kinds of mark.
fn position(text: &str) -> Option<&str> {
    let (end, _) = text.char_indices().nth("---/---/---".len()).filter(|&(_, c)| c == ']')?;
    let position = &text[..end];
    let mut marks: Vec<char> = position.chars().filter(|&c| c != '/' && c != EMPTY).collect();
    marks.sort_unstable();
    marks.dedup();
    let has_rows = position.split('/').all(|row| row.chars().count() == 3);
    (has_rows && marks.len() <= 2 && !position.contains('[')).then_some(position)
}

fn cells(position: &str) -> impl Iterator<Item = Option<char>> {
    position.chars().filter(|&c| c != '/').map(|c| (c != EMPTY).then_some(c))
}

#[test]
fn positions_become_boards_and_other_brackets_stay() {
    let pieces = Prose::of("[[é-O/---/--é], not [yes/nah/huh] or [XO/----/---] [").pieces;
    let expected = [
        Piece::Words("[".into()),
        Piece::Board("é-O/---/--é".into()),
        Piece::Words(", not [yes/nah/huh] or [XO/----/---] [".into()),
    ];
    assert_eq!(pieces, expected);
}

#[test]
fn words_and_marks_stay_text() {
    let html = Prose::of("<b> [<--/---/-\"-]").to_string();
    assert!(!html.contains("<b>") && !html.contains("<--") && !html.contains("-\"-"), "{html}");
}

//! The few lines that explain one failure: its message and boards, its place, and its game.

use tictactoe_assignment::{Board, DialogueLine, Part, Place, Verdict};
use unicode_width::UnicodeWidthStr;

use super::{TextOptions, wrapped};
use crate::report::CheckResult;

const MARGIN: usize = 2;
const INDENT: &str = "  ";
/// How much of a dialogue's end is shown without `--verbose`: an answer, a board and a result.
const LAST_LINES: usize = 8;
/// How much of a compiler's output is. Its first error matters most.
const FIRST_LINES: usize = 6;

/// A check that failed, or that needs a review.
pub(in crate::report) struct Failure<'a> {
    pub result: &'a CheckResult,
    pub options: &'a TextOptions,
}

impl Failure<'_> {
    /// All of its lines. The first begins with `heading`.
    pub fn lines(&self, heading: &str) -> String {
        let (evidence, width) = (self.result.evidence(), self.options.width);
        let (mut text, mut has_a_board) = (String::new(), false);
        // Each line of the message is followed by its own boards.
        for (index, parts) in paragraphs(self.result.message().parts()).iter().enumerate() {
            let (words, boards) = words_and_boards(parts);
            text += &wrapped(&words, if index == 0 { heading } else { INDENT }, MARGIN, width);
            text += &draw_boards(&boards, width);
            has_a_board |= !boards.is_empty();
        }
        if !has_a_board && evidence.place.is_none() || self.options.verbose {
            text += &self.dialogue();
        }
        if let Some(place) = &evidence.place {
            // In a game, the line that shows a fault need not be the one to change.
            let label = if evidence.inputs.is_empty() { "At" } else { "Seen at" };
            let start = format!("{INDENT}{label} {}:", location(place));
            if start.width() + place.code.width() + 2 <= width {
                text += &format!("{start}  {}\n", place.code);
            } else {
                text += &wrapped(&start, "", MARGIN, width);
                text += &wrapped(&place.code, "      ", 8, width);
            }
        }
        if !evidence.inputs.is_empty() {
            // A line may break between two answers, and not inside one.
            let answers = self.result.typed().replace(' ', "\u{a0}").replace(",\u{a0}", ", ");
            text += &wrapped(&answers, "  Typed: ", 9, width).replace('\u{a0}', " ");
        }
        if let Some(command) = &self.options.play_command
            && self.result.verdict.as_ref().is_some_and(Verdict::can_be_replayed)
        {
            // A command that is broken over two lines cannot be copied.
            let command = format!("{command} --failure {}", self.result.id);
            let labelled = format!("{INDENT}See it: {command}");
            text +=
                &if labelled.width() <= width { labelled } else { format!("{INDENT}{command}") };
            text += "\n";
        }
        text
    }

    /// A quotation of the screen, in which each typed line ends in `⏎`.
    fn dialogue(&self) -> String {
        let evidence = self.result.evidence();
        let mut lines: Vec<&DialogueLine> = evidence.dialogue.0.iter().collect();
        if !self.options.verbose {
            lines.retain(|line| line.typed.is_some() || !line.printed.trim().is_empty());
            if evidence.inputs.is_empty() {
                lines.truncate(FIRST_LINES);
            } else {
                let before_the_last = &lines[..lines.len().saturating_sub(1)];
                let answer = before_the_last.iter().rposition(|line| line.typed.is_some());
                lines.drain(..lines.len().saturating_sub(LAST_LINES).max(answer.unwrap_or(0)));
            }
        }
        let mut text = String::new();
        for DialogueLine { printed, typed } in lines {
            let typed = typed.as_ref().map(|typed| format!("{typed}⏎")).unwrap_or_default();
            let line = format!("{printed}{typed}").replace('\t', "    ");
            text += &wrapped(&line, "  > ", 4, self.options.width);
        }
        text
    }
}

/// The parts of a message, cut at each new line.
fn paragraphs(parts: &[Part]) -> Vec<Vec<Part>> {
    let (mut done, mut current) = (Vec::new(), Vec::new());
    for part in parts {
        let Part::Text(text) = part else {
            current.push(part.clone());
            continue;
        };
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                done.push(std::mem::take(&mut current));
            }
            current.push(Part::Text(line.to_owned()));
        }
    }
    done.push(current);
    done
}

/// A paragraph with words in place of its boards, and each different board once.
fn words_and_boards(parts: &[Part]) -> (String, Vec<&Board>) {
    let mut boards = Vec::new();
    for part in parts {
        if let Part::Board(board) = part
            && !boards.contains(&board)
        {
            boards.push(board);
        }
    }
    // "The board changes to the board below" reads badly.
    if let [Part::Text(start), Part::Board(_), Part::Text(end)] = parts
        && end == "."
    {
        let pointer = if start.ends_with(": ") { "" } else { "this:" };
        return (format!("{start}{pointer}"), boards);
    }
    let mut message = String::new();
    for part in parts {
        match part {
            Part::Text(text) => message += text,
            Part::Board(_) if boards.len() == 1 => message += "the board below",
            Part::Board(board) => {
                let earlier = boards.iter().take_while(|&&other| other != board).count();
                message += &format!("board {}", earlier + 1);
            }
        }
    }
    (message, boards)
}

/// Such as `game.py:12, in main`.
fn location(place: &Place) -> String {
    match place.function.as_deref() {
        Some(function) if !function.is_empty() => {
            format!("{}:{}, in {function}", place.file, place.line)
        }
        _ => format!("{}:{}", place.file, place.line),
    }
}

/// Draws boards side by side, as many to a row as fit. Several boards get numbers.
fn draw_boards(boards: &[&Board], width: usize) -> String {
    const COLUMNS_PER_BOARD: usize = 24;
    let mut drawings = Vec::new();
    for (index, board) in boards.iter().enumerate() {
        let label =
            if boards.len() > 1 { format!("board {}:  ", index + 1) } else { String::new() };
        let margins = [label.clone(), " ".repeat(label.len()), " ".repeat(label.len())];
        let rows =
            margins.iter().zip(rows(board)).map(|(margin, row)| format!("    {margin}{row}"));
        drawings.push(rows.collect::<Vec<_>>());
    }
    let mut text = String::new();
    for side_by_side in drawings.chunks((width / COLUMNS_PER_BOARD).max(1)) {
        for row in 0..3 {
            let line: String = side_by_side.iter().map(|drawing| drawing[row].as_str()).collect();
            text += &format!("{}\n", line.trim_end());
        }
    }
    text
}

/// An empty cell is a dot.
fn rows(board: &Board) -> Vec<String> {
    let marks: Vec<&str> = board.0.iter().map(|cell| cell.as_deref().unwrap_or(".")).collect();
    let widest = marks.iter().map(|mark| mark.width()).max().unwrap_or(1);
    let padded = |mark: &&str| format!("{mark}{}", " ".repeat(widest - mark.width()));
    marks.chunks(3).map(|row| row.iter().map(padded).collect::<Vec<_>>().join(" | ")).collect()
}

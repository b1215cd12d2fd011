//! Output as a terminal shows it.

use std::num::NonZeroU16;

use tictactoe_common::text;

/// What stood before a clearing was seen too, if only for a moment, so it is kept.
const CLEARS: [&str; 6] =
    ["\x1b[H\x1b[2J", "\x1b[2J\x1b[H", "\x1b[H\x1b[J", "\x1b[2J", "\x1b[3J", "\x1bc"];
const ROWS: NonZeroU16 = NonZeroU16::new(100).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(200).unwrap();
/// Of a longer reply, this many lines are kept from each end.
const KEPT_LINES: usize = 150;

/// The screen of one run.
#[derive(Default)]
pub(crate) struct Display {
    /// What was printed and typed since the screen was last cleared.
    shown: String,
}

impl Display {
    pub fn echo(&mut self, typed: &str) {
        self.shown.extend([typed, "\n"]);
    }

    /// The lines that some output draws. If it draws over earlier ones, they are among them.
    pub fn show(&mut self, output: &str) -> Vec<String> {
        let output = CLEARS
            .iter()
            .fold(output.replace("\r\n", "\n"), |text, clear| text.replace(clear, "\x0c"));
        let mut lines = Vec::new();
        for (index, frame) in output.split('\x0c').enumerate() {
            if index > 0 {
                self.shown.clear();
            }
            if moves_the_cursor(frame) {
                lines.extend(self.emulate(frame));
            } else {
                let plain = text::without_escapes(frame);
                lines.extend(plain.split('\n').map(|line| text::clip(line, COLUMNS.get().into())));
            }
            self.shown += frame;
        }
        if lines.len() > 2 * KEPT_LINES {
            lines.splice(KEPT_LINES..lines.len() - KEPT_LINES, ["...".to_owned()]);
        }
        lines
    }

    fn emulate(&self, frame: &str) -> Vec<String> {
        let mut terminal = vt100::Parser::new(ROWS, COLUMNS, 0);
        // Half a screen of history, so that the new output has room and scrolls nothing away.
        let history: Vec<&str> = self.shown.split('\n').collect();
        let recent = &history[history.len().saturating_sub(usize::from(ROWS.get()) / 2)..];
        terminal.process(recent.join("\r\n").as_bytes());
        let rows =
            |terminal: &vt100::Parser| terminal.screen().rows(0, COLUMNS.get()).collect::<Vec<_>>();
        let (before, start) = (rows(&terminal), usize::from(terminal.screen().cursor_position().0));
        terminal.process(frame.replace('\n', "\r\n").as_bytes());
        let (mut after, cursor) =
            (rows(&terminal), usize::from(terminal.screen().cursor_position().0));
        let end = after.iter().rposition(|row| !row.is_empty()).unwrap_or(0).max(cursor);
        after.truncate(end + 1);
        let draws_over =
            cursor < start || before.iter().zip(&after).take(start).any(|(a, b)| a != b);
        after.split_off(if draws_over { 0 } else { start.min(end) })
    }
}

/// Whether there is anything but text and colours.
fn moves_the_cursor(output: &str) -> bool {
    let is_a_colour = |sequence: &str| {
        sequence
            .trim_start_matches(|c: char| c.is_ascii_digit() || "[;:".contains(c))
            .starts_with('m')
    };
    output.contains(['\r', '\x08']) || !output.split('\x1b').skip(1).all(is_a_colour)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::colours("\x1b[1;31mX\x1b[0m|\r\n? ", &["X|", "? "])]
    #[case::carriage_return("Wait...\rX | O | X\n?", &["X | O | X", "?"])]
    #[case::clearing("X wins\x1b[2J\x1b[HMenu", &["X wins", "Menu"])]
    #[case::drawing_over("\x1b[2A\x1b[3GX\n\x1b[K?", &["- X -", "?"])]
    fn output_is_read_as_it_looks(#[case] output: &str, #[case] expected: &[&str]) {
        let mut display = Display::default();
        display.show("- - -\nMove? ");
        display.echo("2");
        assert_eq!(display.show(output), expected);
    }
}

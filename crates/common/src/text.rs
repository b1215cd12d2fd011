//! Text from outside: decoding it, and making it safe to show.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes a file in whichever encoding an editor saved it, and ends its lines in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Spells out every character that could steer a terminal or reorder text. Lines and tabs stay.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (c.is_control() && !matches!(c, '\n' | '\t')) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Like [`printable`], for a name or message that must stay on one line.
pub fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\t'], " "))
}

/// Shortens text to about `limit` characters.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Keeps the first and last lines of a long text, and says how many were left out.
pub fn abridge(text: &str, first: usize, last: usize) -> String {
    let mut lines: Vec<String> = text.split('\n').map(|line| clip(line, 200)).collect();
    if let Some(extra @ 2..) = lines.len().checked_sub(first + last) {
        lines.splice(first..first + extra, [format!("[... {extra} lines left out ...]")]);
    }
    lines.join("\n")
}

/// The words that a terminal would show: no colours, cursor movements or carriage returns.
pub fn without_escapes(output: &str) -> String {
    if !output.contains(|c: char| c.is_control() && c != '\n') {
        return output.to_owned();
    }
    let (mut parser, mut shown) = (Parser::<DefaultCharAccumulator>::new(), Shown(String::new()));
    output.bytes().for_each(|byte| parser.advance(&mut shown, byte));
    shown.0
}

struct Shown(String);

impl Perform for Shown {
    fn print(&mut self, c: char) {
        self.0.push(c);
    }

    fn execute(&mut self, byte: u8) {
        if matches!(byte, b'\n' | b'\t') {
            self.0.push(char::from(byte));
        }
    }

    fn csi_dispatch(&mut self, _: &Params, _: &[u8], _: bool, action: u8) {
        let moves_the_cursor = matches!(action, b'H' | b'f');
        if moves_the_cursor && !self.0.is_empty() && !self.0.ends_with('\n') {
            self.0.push('\n');
        }
    }
}

/// "1 game", "2 games".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[rstest]
    #[case("café\nx\n".into())]
    #[case("\u{feff}café\r\nx\r\n".into())]
    #[case(b"caf\xe9\rx\r".into())]
    #[case(utf16("\u{feff}café\r\nx\r\n", u16::to_le_bytes))]
    #[case(utf16("\u{feff}café\nx\n", u16::to_be_bytes))]
    fn every_way_of_saving_reads_the_same(#[case] bytes: Vec<u8>) {
        assert_eq!(decode(&bytes), "café\nx\n");
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(one_line("a\x1b[2J\u{9b}\u{202e}\nb"), r"a\u{1b}[2J\u{9b}\u{202e} b");
    }

    #[test]
    fn colours_and_titles_are_not_words() {
        assert_eq!(without_escapes("\x1b]0;t\x07\x1b[31mX\x1b[0m │\r\n"), "X │\n");
    }

    #[test]
    fn abridging_keeps_both_ends() {
        assert_eq!(abridge("1\n2\n3\n4\n5", 1, 2), "1\n[... 2 lines left out ...]\n4\n5");
    }
}

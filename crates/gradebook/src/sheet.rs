//! CSV files as spreadsheets save them, and text that a spreadsheet leaves as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16LE, WINDOWS_1252};

use tictactoe_common::text;

const LARGEST: u64 = 16 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A table, with the way that it was saved.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub heading: Row,
    pub rows: Vec<Row>,
    pub delimiter: u8,
    /// Without the mark, Excel does not read a file as UTF-8.
    pub has_byte_order_mark: bool,
    pub encoding: &'static Encoding,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Where it starts in the file that it was read from.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn of(cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { line: 0, cells: cells.into_iter().map(Into::into).collect() }
    }

    /// Without the spaces around it; empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn set(&mut self, column: usize, text: impl Into<String>) {
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = text.into();
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

impl Sheet {
    pub fn new(heading: Row, rows: Vec<Row>) -> Self {
        Self { heading, rows, delimiter: b',', has_byte_order_mark: false, encoding: UTF_8 }
    }

    /// Errors start with their line.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(
            !bytes.starts_with(b"PK\x03\x04"),
            "1: this is a workbook or a zip; save it as CSV"
        );
        let text = text::decode(bytes);
        // Saving such a file again would lose those letters.
        if bytes.starts_with(BYTE_ORDER_MARK.as_bytes())
            && let Err(error) = str::from_utf8(bytes)
        {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            bail!("{line}: this line is not in UTF-8 like the rest; type it again");
        }
        let is_a_row =
            |line: &&str| line.contains(char::is_alphanumeric) && !line.starts_with("sep=");
        let first = text.lines().find(is_a_row).unwrap_or_default();
        let count = |delimiter: &u8| first.bytes().filter(|byte| byte == delimiter).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',');
        let is_above_the_heading = |row: &Row| row.is_blank() || row.cell(0).starts_with("sep=");
        let mut rows = rows(&text, delimiter)?.into_iter().skip_while(is_above_the_heading);
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let encoding = match marked {
            Some(encoding) if encoding == UTF_8 => UTF_8,
            _ if bytes.contains(&0) && !text.contains('\0') => UTF_16LE,
            _ if str::from_utf8(bytes).is_ok() => UTF_8,
            _ => WINDOWS_1252,
        };
        let (heading, has_byte_order_mark) = (rows.next().unwrap_or_default(), marked.is_some());
        Ok(Self { heading, rows: rows.collect(), delimiter, has_byte_order_mark, encoding })
    }

    /// The column with this heading, in any letter case.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.heading.cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name))
    }

    /// In the encoding that it came in, if that can spell it.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(csv::Terminator::CRLF)
            .flexible(true)
            .from_writer(Vec::new());
        for row in [&self.heading].into_iter().chain(&self.rows) {
            let padding = self.heading.cells.len().saturating_sub(row.cells.len());
            writer.write_record(row.cells.iter().map(String::as_str).chain(vec![""; padding]))?;
        }
        let text = String::from_utf8(writer.into_inner()?)?;
        let marked = || format!("{BYTE_ORDER_MARK}{text}");
        Ok(match self.encoding.encode(&text) {
            _ if self.encoding == UTF_16LE => {
                marked().encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            (bytes, _, false) if self.encoding != UTF_8 || !self.has_byte_order_mark => {
                bytes.into()
            }
            _ => marked().into(),
        })
    }
}

fn rows(text: &str, delimiter: u8) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut lines_before) = (0, 0);
    while reader.read_record(&mut record)? {
        let written = &text[start..reader.position().byte() as usize];
        let line = lines_before + 1 + written.len() - written.trim_start_matches('\n').len();
        // An open quote would swallow the rows below it.
        ensure!(
            written.matches('"').count().is_multiple_of(2) || !record.as_slice().contains('\n'),
            "{line}: a quotation mark is never closed; close it or take it out"
        );
        rows.push(Row { line, ..Row::of(&record) });
        (start, lines_before) =
            (start + written.len(), lines_before + written.matches('\n').count());
    }
    Ok(rows)
}

/// The bytes of a file that is small enough to be a class's sheet.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST {
        return Err(io::Error::other("it is over the limit of 16 MiB; is it the right file?"));
    }
    Ok(bytes)
}

fn is_a_formula(cell: &str) -> bool {
    cell.trim_start_matches([' ', '\t', '"', '\'']).starts_with(['=', '+', '-', '@'])
}

/// Keeps a spreadsheet from reading text as a formula, also where it splits cells at semicolons.
pub fn as_text(text: &str) -> String {
    let guard = |cell| format!("{}{cell}", if is_a_formula(cell) { "'" } else { "" });
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}

/// Undoes [`as_text`].
pub fn unguarded(text: &str) -> String {
    let bare = |cell| str::strip_prefix(cell, '\'').filter(|it| is_a_formula(it)).unwrap_or(cell);
    text.split(';').map(bare).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn no_text_is_a_formula() {
        let texts = ["=1+1", " @a", "a;-1", "O'Neil-Day", "'=1"];
        assert_eq!(texts.map(as_text), ["'=1+1", "' @a", "a;'-1", "O'Neil-Day", "''=1"]);
        assert_eq!(texts.map(|text| unguarded(&as_text(text))), texts);
    }

    #[rstest]
    #[case("a,b\r\né,\"2,5\"\r\n".into())]
    #[case("\u{feff}a;b\r\né;2,5\r\n".into())]
    #[case(b"a;b\r\n\xe9;2,5\r\n".into())]
    #[case("\u{feff}a\tb\r\né\t2,5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect())]
    fn a_sheet_is_written_as_it_was_saved(#[case] bytes: Vec<u8>) {
        let sheet = Sheet::parse(&bytes).unwrap();
        assert_eq!(sheet.rows[0].cells, ["é", "2,5"]);
        assert_eq!(sheet.to_bytes().unwrap(), bytes);
    }

    #[test]
    fn rows_know_their_lines() {
        let sheet = Sheet::parse(b"sep=;\n\na;b\r\n\r\n1;\"x\r\ny\"\n;\n2;5\" wide").unwrap();
        assert_eq!(sheet.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [5, 7, 8]);
        let error = Sheet::parse(b"a,b\n1,\"x\n2,y\n").unwrap_err().to_string();
        assert!(error.starts_with("2: a quotation mark"), "{error}");
    }
}

//! CSV files as spreadsheets save them, and text that a spreadsheet leaves as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use tictactoe_common::text;

const LARGEST: u64 = 16 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Where a line has equally many of two, the later one is taken.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// How far down the headings are looked for, below a title or empty rows.
const LINES_SEARCHED: usize = 20;

/// A table, with the way that it was saved.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub heading: Row,
    pub rows: Vec<Row>,
    pub delimiter: u8,
    /// Without the mark, Excel does not read a file as UTF-8.
    pub has_byte_order_mark: bool,
}

/// How a file ends, which shows whether it may have been cut short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    LineBreak,
    InARow,
    InQuotes,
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
        Self { heading, rows, delimiter: b',', has_byte_order_mark: false }
    }

    /// The first row that holds anything is the heading. Errors start with their line.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes)?;
        let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(3);
        let count = |delimiter: &u8| {
            let in_line = |line: &str| line.bytes().filter(|byte| byte == delimiter).count();
            // Below the heading, decimal commas may be as many as the semicolons.
            (lines.clone().map(in_line).max(), lines.clone().next().map(in_line))
        };
        let delimiter = DELIMITERS.into_iter().max_by_key(count).unwrap_or(b',');
        let (rows, ending) = rows(&text, delimiter)?;
        if let Some(last) = rows.last()
            && ending == Ending::InQuotes
        {
            bail!(Self::open_quote(last.line));
        }
        let is_above_the_heading = |row: &Row| row.is_blank() || row.cell(0).starts_with("sep=");
        let mut rows = rows.into_iter().skip_while(is_above_the_heading);
        let heading = rows.next().unwrap_or_default();
        let has_byte_order_mark = bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
        Ok(Self { heading, rows: rows.collect(), delimiter, has_byte_order_mark })
    }

    /// Reads the table that has these headings, whatever is above it. A quotation that is open at
    /// the end is no error here, since the caller may know the row. Errors start with their line.
    pub fn with_headings(bytes: &[u8], headings: &[&str]) -> Result<(Self, Ending)> {
        let text = decode(bytes)?;
        let is_the_heading = |line: &str, delimiter: u8| {
            let cells: Vec<&str> = line
                .split(char::from(delimiter))
                .map(|cell| cell.trim().trim_matches('"'))
                .collect();
            headings
                .iter()
                .all(|heading| cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case(heading)))
        };
        let filled =
            text.lines().enumerate().filter(|(_, line)| line.contains(char::is_alphanumeric));
        for (index, line) in filled.clone().take(LINES_SEARCHED) {
            if let Some(delimiter) =
                DELIMITERS.into_iter().find(|&delimiter| is_the_heading(line, delimiter))
            {
                let (rows, ending) = rows(&text, delimiter)?;
                let mut rows = rows.into_iter().skip_while(|row| row.line <= index);
                let heading = rows.next().ok_or_else(|| Self::open_quote(1))?;
                return Ok((Self { delimiter, ..Self::new(heading, rows.collect()) }, ending));
            }
        }
        let Some((index, _)) = filled.clone().next() else {
            return Ok((Self::new(Row::default(), Vec::new()), Ending::LineBreak));
        };
        bail!(
            "{}: no row has the headings `{}`; start the file with them",
            index + 1,
            headings.join(",")
        )
    }

    pub fn open_quote(line: usize) -> anyhow::Error {
        anyhow!("{line}: a quotation mark is never closed; close it or take it out")
    }

    /// The column with this heading, in any letter case.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.heading.cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name))
    }

    /// In UTF-8.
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
        let mark = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        Ok([mark.as_bytes(), &writer.into_inner()?].concat())
    }
}

fn decode(mut bytes: &[u8]) -> Result<String> {
    ensure!(!bytes.starts_with(b"PK\x03\x04"), "1: this is a workbook or a zip; save it as CSV");
    if bytes.starts_with(BYTE_ORDER_MARK.as_bytes())
        && let Err(error) = str::from_utf8(bytes)
    {
        bytes = &bytes[..error.valid_up_to()];
        // A file may be cut short within a letter. Any other bad byte would be a lost letter.
        let line = bytes.split(|&byte| byte == b'\n').count();
        ensure!(
            error.error_len().is_none(),
            "{line}: this line is not in UTF-8 like the rest; type it again"
        );
    }
    Ok(text::decode(bytes))
}

fn rows(text: &str, delimiter: u8) -> Result<(Vec<Row>, Ending)> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut lines_before) = (0, 0);
    let mut ending = if text.ends_with('\n') { Ending::LineBreak } else { Ending::InARow };
    while reader.read_record(&mut record)? {
        let end = reader.position().byte() as usize;
        let written = &text[start..end];
        let line = lines_before + 1 + written.len() - written.trim_start_matches('\n').len();
        // An open quote swallows the rows below it, up to the end or to the next quote.
        for (index, cell) in record.iter().enumerate() {
            let opened = format!("\"{}", cell.replace('"', "\"\""));
            let is_the_last = end == text.len() && index + 1 == record.len();
            if is_the_last
                && !cell.is_empty()
                && written.ends_with(&opened)
                && written.matches('"').count() % 2 == 1
            {
                ending = Ending::InQuotes;
            } else if cell.contains('\n') && !written.contains(&format!("{opened}\"")) {
                bail!(Sheet::open_quote(line));
            }
        }
        rows.push(Row { line, ..Row::of(&record) });
        (start, lines_before) = (end, lines_before + written.matches('\n').count());
    }
    Ok((rows, ending))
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
    let bare =
        |cell| str::strip_prefix(cell, '\'').filter(|rest| is_a_formula(rest)).unwrap_or(cell);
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
    fn every_way_of_saving_reads_the_same(#[case] bytes: Vec<u8>) {
        let sheet = Sheet::parse(&bytes).unwrap();
        assert_eq!(sheet.rows[0].cells, ["é", "2,5"]);
    }

    #[test]
    fn rows_know_their_lines() {
        let sheet = Sheet::parse(b"sep=;\n\na;b\r\n\r\n1;\"x\r\ny\"\n;\n2;5\" wide").unwrap();
        assert_eq!(sheet.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [5, 7, 8]);
    }

    #[rstest]
    #[case("a,b\n1,\"x\n2,y\n")]
    #[case("a,b\n1,\"x\n2,\"y\n3,z\n")]
    fn an_open_quote_is_an_error_with_its_line(#[case] text: &str) {
        let error = Sheet::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("2: a quotation mark"), "{error}");
    }
}

//! One line of a drawn board: bringing every way of drawing it to fields between bars.

use super::tokens;

/// Words that may stand beside or inside a board.
const LABELS: [&str; 9] =
    ["row", "rows", "col", "cols", "column", "columns", "none", "null", "empty"];

/// Whether a line could be part of a board: it has no real word.
pub(super) fn is_drawing(line: &str) -> bool {
    !line.contains("->")
        && tokens(line).all(|(token, _)| {
            token.chars().count() == 1
                || token.chars().all(|c| c.is_numeric() || "xXoO".contains(c))
                || LABELS.iter().any(|label| label.eq_ignore_ascii_case(token))
        })
}

/// Redraws a line in ASCII with `|` between cells. A whole board on one line becomes three.
pub(super) fn normalise(line: &str) -> Vec<String> {
    let line: String = line.chars().map(plain).collect();
    let line = without_labels(&line);
    if let Some(cells) = listed_cells(&line) {
        return cells.chunks(3).map(|row| format!(" {} ", row.join(" | "))).collect();
    }
    vec![without_key(&with_bars(line)).to_owned()]
}

fn plain(c: char) -> char {
    match c {
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '｜' | '‖' => '|',
        '─' | '━' | '═' | '—' | '–' | '‾' | '¯' => '-',
        '\u{2500}'..='\u{257f}' => '+',
        '\0' | '\u{a0}' => ' ',
        c => c,
    }
}

fn without_labels(line: &str) -> String {
    let labels = tokens(line).filter(|(token, _)| LABELS.contains(&token.to_lowercase().as_str()));
    labels.fold(line.to_owned(), |line, (label, _)| {
        let is_cell = label.starts_with(['n', 'N', 'e', 'E']);
        line.replacen(label, if is_cell { "." } else { "" }, 1)
    })
}

/// The cells of `['X', ' ', 'O']`, `[X, , O]` or `[X][ ][O]`, for one row or all three.
fn listed_cells(line: &str) -> Option<Vec<String>> {
    if line.contains('|') || !line.contains(['[', '(', '{']) {
        return None;
    }
    let bracketed = line.split(['[', '(', '{']).skip(1);
    let bracketed: Vec<&str> =
        bracketed.filter_map(|part| Some(part.split_once([']', ')', '}'])?.0)).collect();
    let listed = bracketed.iter().flat_map(|list| list.split(',')).collect();
    let quoted = line.split('\'').skip(1).step_by(2).collect();
    let ways: [Vec<&str>; 3] = [listed, quoted, bracketed];
    let cells = ways.into_iter().find(|cells| matches!(cells.len(), 3 | 9))?;
    Some(cells.into_iter().map(|cell| cell.replace(['\'', '"'], "")).collect())
}

/// Turns other upright strokes, and doubled bars, into single bars.
fn with_bars(line: String) -> String {
    if !line.contains('|') {
        let stroke = [':', '!', 'I', '\t']
            .into_iter()
            .find(|&c| line.trim_start_matches('\t').matches(c).count() > 1);
        return match stroke {
            Some('\t') => line.trim_start_matches('\t').replace('\t', "|"),
            Some(stroke) => line.replace(stroke, "|"),
            None => line,
        };
    }
    // In `X||O` and `||X||` the doubled bars are empty cells that are drawn as nothing.
    let has_three_cells = line.split("||").filter(|field| !field.is_empty()).count() >= 3;
    if has_three_cells || line.matches('|').count() > 4 { line.replace("||", "|") } else { line }
}

/// Cuts off a numbered key that stands to the right or left of the board.
fn without_key(line: &str) -> &str {
    let is_key = |text: &str| {
        let digits: Vec<u32> = text.chars().filter_map(|c| c.to_digit(10)).collect();
        let counts_up = matches!(digits[..], [a, b, c] if b == a + 1 && c == b + 1);
        (counts_up || digits.len() == 6) && !text.contains(char::is_alphabetic)
    };
    let is_row =
        |text: &str| text.matches('|').count() >= 2 || text.split_whitespace().count() >= 3;
    let whole = |text: &str| !text.contains('|') || text.matches('|').count().is_multiple_of(2);
    if line.matches(char::is_numeric).count() < 3 {
        return line;
    }
    let gaps = line.char_indices().filter(|&(at, c)| c == '\t' || line[at..].starts_with("  "));
    let halves: Vec<_> =
        gaps.map(|(at, _)| line.split_at(at)).filter(|&(l, r)| whole(l) && whole(r)).collect();
    let left = halves.iter().rev().find(|(left, right)| is_row(left) && is_key(right));
    let right = halves.iter().find(|(left, right)| is_key(left) && is_row(right));
    left.map(|halves| halves.0).or(right.map(|halves| halves.1)).unwrap_or(line)
}

/// What a cell shows, without its decoration; a space if that is nothing.
pub(super) fn symbol(field: &str) -> char {
    let mut shown =
        field.chars().filter(|&c| !c.is_whitespace() && !"[](){}<>_,\u{fe0f}".contains(c));
    let letter = shown.clone().rfind(|c| c.is_alphabetic());
    letter.or(shown.next_back()).unwrap_or(' ')
}

//! Writing Markdown.

/// Plain text as Markdown.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.replace('\n', " ").chars() {
        if "\\`*_[]<>#|&~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// More backticks than a text has in a row, and at least `least`.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(least))
}

pub fn code(text: &str) -> String {
    let (fence, pad) =
        (fence(text, 1), if text.contains('`') || text.starts_with(' ') { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

pub fn listing(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}text\n{}\n{fence}\n\n", text.trim_end())
}

/// The cells are Markdown already; a bar in a piece of code still needs its backslash.
pub fn table<const N: usize>(
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let line = |cells: [String; N]| {
        format!(
            "| {} |\n",
            cells.map(|cell| cell.replace("\\|", "|").replace('|', "\\|")).join(" | ")
        )
    };
    [heading.map(str::to_owned), ["---"; N].map(str::to_owned)]
        .into_iter()
        .chain(rows)
        .map(line)
        .collect()
}

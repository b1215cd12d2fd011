//! A dialogue in brief, as Markdown: what was typed, what was answered, and the last board.

use crate::markdown::{code, escape};

/// A typed line. Its end is marked, since a line may itself hold commas and spaces.
pub fn typed(line: &str) -> String {
    match line {
        "^D" => code("Ctrl-D"),
        _ if line.trim() != line => code(&format!("{}↵", line.replace(' ', "␣"))),
        _ => code(&format!("{line}↵")),
    }
}

/// Each answer that is more than a board and a prompt, after the lines that brought it about.
pub fn answers(dialogue: &str) -> Vec<String> {
    let mut exchanges: Vec<(String, Vec<&str>)> = Vec::new();
    for line in dialogue.lines() {
        if let Some((_, input)) = line.split_once("<<") {
            exchanges.push((typed(input.strip_suffix(">>").unwrap_or(input)), Vec::new()));
        } else if let Some((_, said)) = exchanges.last_mut()
            && is_words(line)
        {
            said.push(line);
        }
    }
    let alike = exchanges.chunk_by(|one, next| one.1 == next.1);
    let answer = |run: &[(String, Vec<&str>)]| {
        let inputs: Vec<&str> = run.iter().map(|(input, _)| input.as_str()).collect();
        let each = if run.len() > 1 { "each " } else { "" };
        format!("{} {each}gave “{}”", inputs.join(" "), escape(&run[0].1.join(" / ")))
    };
    alike.filter(|run| !run[0].1.is_empty()).map(answer).collect()
}

/// The last board, on one line.
pub fn last_board(dialogue: &str) -> Option<String> {
    let rows: Vec<&str> = dialogue.lines().filter(|line| is_a_row(line)).collect();
    let draw = |row: &str| {
        let cells =
            row.split('|').map(str::trim).map(|cell| if cell.is_empty() { "·" } else { cell });
        code(&cells.collect::<Vec<_>>().join(" "))
    };
    Some(rows.last_chunk::<3>()?.map(draw).join(" / "))
}

/// The dialogue cut where another game starts, which is the best place to turn a page.
pub fn games(dialogue: &str) -> Vec<String> {
    let lines: Vec<&str> = dialogue.split_inclusive('\n').collect();
    let is_yes = |line: &&str| line.contains("play again") && line.to_lowercase().contains("<<y");
    lines.split_inclusive(is_yes).map(|game| game.concat().trim_matches('\n').to_owned()).collect()
}

fn is_a_row(line: &str) -> bool {
    line.matches('|').count() == 2 && !line.contains("<<")
}

fn is_words(line: &str) -> bool {
    !is_a_row(line) && line.contains(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_told_by_its_answers_and_its_last_board() {
        let run = "Hi\n? <<0,9>>\nNo.\n? << >>\nNo.\n? <<0,0>>\nX |   |\n---\n| |\n---\n| | O\n\
            ? <<^D>>\nBye\n";
        assert_eq!(answers(run), ["`0,9↵` `␣↵` each gave “No.”", "`Ctrl-D` gave “Bye”"]);
        assert_eq!(last_board(run).unwrap(), "`X · ·` / `· · ·` / `· · O`");
    }
}

//! Cutting the syntax errors out of a Python file, so that its other functions can be read.
//!
//! One open bracket can make the parser lose the whole rest of a file.

use crate::source::file::SourceFile;

/// Each try parses the function once more, so a very long one is cut here at the latest.
const MOST_LINES_KEPT: usize = 100;

/// The file with each broken function cut off before its error. Lines keep their numbers. None if
/// that does not make it parse.
pub(super) fn repaired(file: &SourceFile) -> Option<SourceFile> {
    let parse = |lines: &[String]| {
        let text = lines.join("\n") + "\n";
        let parsed = SourceFile::new(file.path.clone(), file.name.clone(), file.language, text);
        parsed.ok().filter(SourceFile::parses)
    };
    let mut lines: Vec<String> = file.text.lines().map(str::to_owned).collect();
    for start in 0..lines.len() {
        let Some(header) = lines[start].strip_prefix("def ") else { continue };
        let name: String =
            header.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
        let body = lines[start + 1..].iter();
        let length =
            body.take_while(|line| line.is_empty() || line.starts_with([' ', '\t', '#'])).count();
        let function = &mut lines[start..=start + length];
        if parse(function).is_some() {
            continue;
        }
        function[0] = format!("def {name}():");
        let kept = (1..=function.len().min(MOST_LINES_KEPT))
            .rfind(|&end| parse(&function[..end]).is_some())?;
        let has_a_docstring = |lines: &[String]| {
            lines.iter().any(|line| line.contains("\"\"\"") || line.contains("'''"))
        };
        if has_a_docstring(&function[kept..]) && !has_a_docstring(&function[..kept]) {
            return None;
        }
        // A comment at the margin describes the next function.
        for line in function[kept..].iter_mut().filter(|line| !line.starts_with('#')) {
            line.clear();
        }
    }
    parse(&lines)
}

//! Building the documents from an edited copy of the project, and reading them back.
//!
//! The tests that need the typesetter are ignored, so that `cargo test` does not compile Typst.
//! CI runs them with `cargo test --workspace --test end_to_end -- --ignored documents`.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use rstest::rstest;
use tempfile::TempDir;
use tictactoe_contracts::{GAME_CRATES, Source};
use tictactoe_documents::Documents;
use tictactoe_tests::{program, put, root};
use walkdir::WalkDir;

const OUTPUTS: [&str; 3] = ["design.pdf", "test-plan.pdf", "test-plan.md"];
const CASE: &str = "tests/transcripts/project3/no-game.txt";
/// Text that Markdown or Typst might take for markup.
const SIGNS: &str = "#set $x$ @ref <<1>> // \\ \"q\" ~ = *";

struct Project(TempDir);

/// Where lines and pages break is not the tests' business.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        for part in ["README.md", "crates", "docs", "tests", "xtask", ".ci", ".github"] {
            let entries = WalkDir::new(root().join(part)).into_iter();
            for entry in entries.filter_entry(|entry| entry.file_name() != "target") {
                let file = entry.unwrap().into_path();
                if file.is_file() {
                    let copy = project.0.path().join(file.strip_prefix(root()).unwrap());
                    put(&copy, fs::read(&file).unwrap()).unwrap();
                }
            }
        }
        project
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    /// Returns the line of the edit.
    fn edit(&self, file: &str, old: &str, new: &str) -> usize {
        let text = fs::read_to_string(self.path(file)).unwrap();
        fs::write(self.path(file), text.replacen(old, new, 1)).unwrap();
        text[..text.find(old).unwrap()].matches('\n').count() + 1
    }

    fn build(&self) -> (Option<i32>, String) {
        let mut command = Command::new(program("tictactoe-documents"));
        let output = command.arg(self.0.path()).arg(self.path("out")).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }

    fn outputs(&self) -> [Vec<u8>; 3] {
        OUTPUTS.map(|name| fs::read(self.path("out").join(name)).unwrap())
    }

    /// The text of a PDF, with a form feed after each page.
    fn pdf_text(&self, name: &str) -> String {
        let mut pdftotext = Command::new("pdftotext");
        pdftotext.arg("-raw").arg(self.path("out").join(name)).arg("-");
        String::from_utf8(pdftotext.unwrap().stdout).unwrap()
    }

    /// Makes one mistake, and expects its place and cause, exit code 2, and no new output.
    #[track_caller]
    fn assert_refuses(&self, file: &str, old: &str, new: &str, cause: &str) {
        for name in OUTPUTS {
            put(&self.path("out").join(name), "old").unwrap();
        }
        let line = self.edit(file, old, new);
        let (code, errors) = self.build();
        assert!(errors.contains(&format!("{file}:{line}: ")) && errors.contains(cause), "{errors}");
        assert_eq!((code, self.outputs()), (Some(2), ["old"; 3].map(Vec::from)));
    }

    #[track_caller]
    fn assert_pdf_has(&self, name: &str, parts: &[&str]) {
        let text = squeezed(&self.pdf_text(name));
        let missing: Vec<_> = parts.iter().filter(|part| !text.contains(&squeezed(part))).collect();
        assert!(missing.is_empty(), "{name} lacks {missing:?}");
    }
}

#[test]
fn the_manual_has_no_mistake_and_its_generated_parts_are_filled_in() {
    let Documents { design, test_plan, failures } = Documents::make(root()).unwrap();
    assert_eq!(failures, [""; 0]);
    for document in [&design, &test_plan] {
        assert!(!document.markdown.contains("<!-- generate"));
        assert!(document.source.contains("All pass."));
    }
    assert!(design.source.contains("#raw(\"Piece::new\")"));
    assert!(test_plan.markdown.contains("`12↵` gave “Invalid move.”"));
}

#[test]
#[ignore = "compiles Typst"]
fn the_documents_hold_every_function_and_case_and_never_vary() {
    let (project, twin) = (Project::new(), Project::new());
    for (code, errors) in [project.build(), twin.build()] {
        assert_eq!(code, Some(0), "{errors}");
    }
    assert!(project.outputs() == twin.outputs());

    let functions =
        GAME_CRATES.iter().flat_map(|name| Source::read(project.0.path(), name).unwrap().functions);
    let names: Vec<String> = functions.map(|function| function.name).collect();
    project.assert_pdf_has("design.pdf", &names.iter().map(String::as_str).collect::<Vec<_>>());
    project.assert_pdf_has(
        "design.pdf",
        &[
            "Contents",
            "Knowledge base",
            "Whose turn?",
            "1. Read the options.",
            "All pass.",
            "Piece::new Description Checks",
            "Board::get(cell) Looks at one cell.",
            "0 1 2 3 4 5 6 7 8 0 3 6 1 4 7 2 5 8 0 4 8 2 4 6",
        ],
    );
    project.assert_pdf_has(
        "test-plan.pdf",
        &[
            "P2. Sample run 2",
            "a9-one-player",
            "(0-8): <<12>>",
            "Total Wins:",
            "12↵ gave “Invalid move.”",
        ],
    );

    let text = project.pdf_text("test-plan.pdf");
    let runs: Vec<_> = text.split('\x0c').skip_while(|page| !page.contains("Run of P1")).collect();
    assert!(runs.len() > 1);
    for page in runs {
        // A board has six bars.
        assert!(page.matches('|').count().is_multiple_of(6), "a board is split: {page}");
    }
}

#[test]
#[ignore = "compiles Typst"]
fn edits_show_as_plain_text_and_a_failing_case_is_printed_as_failing() {
    let project = Project::new();
    project.edit("docs/design.md", "The rules are the small part.", &format!("Page {SIGNS}"));
    project.edit(
        "crates/core/src/tally.rs",
        "- Returns: ",
        &format!("- Returns: Comment <T> {SIGNS} "),
    );
    project.edit(CASE, "\"No to the first question\"", &format!("'Case | [a](b) {SIGNS}'"));
    let line = project.edit(CASE, "Goodbye!", "Farewell!");
    let (code, errors) = project.build();
    assert!(
        code == Some(1) && errors.contains(&format!("{CASE}:{line}: wrong output")),
        "{errors}"
    );
    project.assert_pdf_has(
        "design.pdf",
        &[&format!("Page {SIGNS}"), &format!("Comment <T> {SIGNS}"), "FAIL"],
    );
    project.assert_pdf_has(
        "test-plan.pdf",
        &[&format!("Case | [a](b) {SIGNS}"), "FAIL", "- Farewell! + Goodbye!"],
    );
}

#[rstest]
#[case(
    "crates/core/src/tally.rs",
    "impl Tally {",
    "impl Tally { fn bare() {}",
    "`Tally::bare` has no description"
)]
#[case(
    "docs/requirements.md",
    "| `p3-tie`",
    "| `p3-new` | New. | |\n| `p3-tie`",
    "nothing covers `p3-new`"
)]
#[case("docs/requirements.md", "[there_are_no_globals]", "[gone]", "no test `gone`")]
#[case(CASE, "p3-repeat", "p3-typo", "`p3-typo` is no requirement")]
#[case(
    "docs/design.md",
    "(test-plan.md)",
    "(test-plan.md#gone)",
    "link to `test-plan.md#gone` is broken"
)]
#[case("docs/games.md", "# ", "[a](gone.md)\n# ", "link to `gone.md` is broken")]
#[case("docs/design.md", "small part", "<b>small</b> part", "`<b>` is unsupported")]
#[case("docs/design.md", "small part", "![a](design.md)", "is unsupported")]
#[case("docs/design.md", "generate: result", "generate: nothing", "no part `nothing`")]
#[case("docs/design.md", "core game", "core gone", "no functions in gone.rs")]
fn a_mistake_is_named_and_leaves_the_old_output(
    #[case] file: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] cause: &str,
) {
    Project::new().assert_refuses(file, old, new, cause);
}

#[rstest]
#[case(
    "docs/design.md",
    "```mermaid",
    "```mermaid\nflowchart TD\nA -->[[\n```\n```mermaid",
    "chart cannot be drawn"
)]
#[case("docs/test-plan.md", "whole dialogue", "猫", "no '猫' (U+732B)")]
#[case(CASE, "No to the", "🎲", "no '🎲' (U+1F3B2)")]
#[ignore = "compiles Typst"]
fn what_cannot_be_drawn_is_named_and_leaves_the_old_output(
    #[case] file: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] cause: &str,
) {
    Project::new().assert_refuses(file, old, new, cause);
}

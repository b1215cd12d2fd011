//! Names and output stay text, and the pages work in a real browser.

use std::path::Path;
use std::process::Command;

use tempfile::tempdir;
use tictactoe_tests::{find, lacks, skips};

use crate::class::grade_class;
use crate::{grade, read, run};

const NAME: &str = "=1+1 <img src=x>\x1b[2J";
const PROGRAM: &[u8] = br#"print("</pre><script>document.title = 'run'</script>\x1b]0;t\x07\x9b")
raise ValueError("<b>bold</b>")"#;

/// The page as the browser has built it.
fn rendered(browser: &Path, page: &Path) -> String {
    let (profile, mut command) = (tempdir().unwrap(), Command::new(browser));
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    command
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", profile.path().display()));
    command.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    command.args(["--disable-background-networking", "--disable-component-update", "--dump-dom"]);
    String::from_utf8(command.arg(format!("file://{}", page.display())).output().unwrap().stdout)
        .unwrap()
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no such file names")]
fn a_browser_shows_names_and_output_as_text() {
    let browser = ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(find);
    if lacks("python3") || skips(browser.is_none(), "Chromium") {
        return;
    }
    let (scratch, browser) = (tempdir().unwrap(), browser.unwrap());
    grade_class(scratch.path(), &[(&format!("{NAME}.py"), PROGRAM), ("classmate.py", b"")], false);
    let index = rendered(&browser, &scratch.path().join("out/index.html"));
    let (link, _) =
        index.split("href=\"").skip(1).find_map(|it| it.split_once("#runs\">✗")).unwrap();
    let page = rendered(&browser, &scratch.path().join("out").join(link));
    assert!(page.contains("<h1>=1+1 &lt;img src=x&gt;") && page.contains("id=\"runs\""), "{page}");
    assert!(page.contains("&lt;/pre&gt;&lt;script&gt;") && !page.contains("classmate"));
    for markup in ["<script", "<img", "<b>", "<link", "://"] {
        assert!(!index.contains(markup) && !page.contains(markup), "{markup}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no such file names")]
fn no_formula_reaches_a_spreadsheet_and_no_escape_the_terminal() {
    if lacks("python3") {
        return;
    }
    let (scratch, file) = (tempdir().unwrap(), format!("{NAME}.py"));
    grade_class(scratch.path(), &[(&file, PROGRAM)], false);
    let gradebook = read(scratch.path().join("out/gradebook.csv"));
    let row = csv::Reader::from_reader(gradebook.as_bytes()).records().next().unwrap().unwrap();
    assert_eq!(&row[0], r"'=1+1 <img src=x>\u{1b}[2J");

    // Forced colour turns off the stream's own filter, as on a real terminal.
    let text = run(grade("assignment9", scratch.path().join("class").join(file))
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1"))
    .out;
    let is_a_colour = |code: &str| {
        code.trim_start_matches(|c: char| c == '[' || c.is_ascii_digit()).starts_with('m')
    };
    assert!(text.contains('\x1b') && text.split('\x1b').skip(1).all(is_a_colour), "{text:?}");
    assert!(!text.contains(['\x07', '\u{9b}']));
}

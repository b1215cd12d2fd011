//! The class page and a student's page in a real browser. Names and output stay text.

use serde_json::json;
use tempfile::{TempDir, tempdir};
use tictactoe_tests::{lacks, put};

use crate::browser::{Browser, serve};
use crate::class::grade_class;
use crate::{grade, python, read, run};

const NAME: &str = "=1+1 <img src=x>\x1b[2J";
const PROGRAM: &[u8] = br#"print("</pre><script>document.title = 'run'</script>\x1b]0;t\x07\x9b")
raise ValueError("<b>bold</b>")"#;

/// Three games, one of them twice, and enough empty submissions to fill several screens.
fn graded_class() -> TempDir {
    let heading = "def main():\n    print('<<Menu>>')";
    let no_column = python().replace("\"147\", ", "").replace("def main():", heading);
    let too_long = python().replace("    turn = 0\n", &"    turn = 0\n".repeat(9));
    let mut files = vec![
        ("no-column.py".to_owned(), no_column.clone()),
        ("the-same.py".to_owned(), no_column),
        ("too-long.py".to_owned(), too_long),
    ];
    files.extend((1..=70).map(|number| (format!("empty-{number}.py"), String::new())));
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
    let scratch = tempdir().unwrap();
    let decisions = "student,check,decision,comment\ntoo-long,tie,3.125,Said <i>twice</i>.\n";
    grade_class(scratch.path(), &files, false);
    put(&scratch.path().join("out/decisions.csv"), decisions).unwrap();
    grade_class(scratch.path(), &files, false);
    scratch
}

#[test]
fn the_pages_can_be_read_on_a_desk_on_a_phone_and_on_paper() {
    let Some(browser) = Browser::start() else { return };
    let scratch = graded_class();
    let out = serve(&scratch.path().join("out"));
    browser.go(&format!("{out}index.html"));
    the_class_is_sorted_and_filtered(&browser);
    browser.emulate(360, 640, "dark");
    headings_and_names_stay_in_view(&browser);
    if !lacks("pdftotext") {
        no_column_is_lost_on_paper(&browser);
    }
    browser.go(&format!("{out}students/no-column.html"));
    a_student_is_told_what_to_fix(&browser);
    browser.go(&format!("{out}students/too-long.html"));
    browser.expect("one('.note').innerText.endsWith('Said <i>twice</i>.')");
    browser.expect("all('.unearned').length > 0 && all('.fail, .edge-fail').length == 0");
}

fn the_class_is_sorted_and_filtered(browser: &Browser) {
    let names = || browser.value("texts('tbody .name a').slice(0, 3)");
    browser.click("thead .name");
    assert_eq!(names(), json!(["empty-1", "empty-2", "empty-3"]));
    browser.click("thead .number");
    browser.click("thead .number");
    assert_eq!(names(), json!(["no-column", "the-same", "too-long"]));
    browser.press("/TOO");
    assert_eq!(names(), json!(["too-long"]));
    browser.click("a[data-show='failed:wins']");
    assert_eq!(names(), json!(["no-column", "the-same"]));
    browser.click("option[value=all]");
    browser.expect("!one(`a[data-show='failed:short-functions']`)");
    browser.expect("one('.decisions').innerText.includes('tie: 3.125 Said <i>twice</i>.')");
}

fn headings_and_names_stay_in_view(browser: &Browser) {
    browser.value("one('.grid').scrollIntoView(), one('.grid').scrollTo(300, 900)");
    browser.expect("one('.grid').scrollTop == 900 && one('.grid').scrollLeft == 300");
    browser.expect("Math.abs(box('thead .check').top - box('.grid').top) < 3");
    browser.expect("Math.abs(box('tbody .name').left - box('.grid').left) < 3");
    browser.expect("document.documentElement.scrollWidth <= 360");
}

fn no_column_is_lost_on_paper(browser: &Browser) {
    let text = browser.printed_text().replace('\n', " ");
    assert!(text.contains("✓ 3.125 ✓"), "a number is broken over two lines: {text}");
    let pages: Vec<&str> = text.split('\x0c').filter(|page| page.contains("? ? ?")).collect();
    assert!(pages.len() > 1, "{text}");
    for heading in
        browser.value("all('thead th').map(cell => cell.textContent)").as_array().unwrap()
    {
        let heading = heading.as_str().unwrap();
        assert!(pages.iter().all(|page| page.contains(heading)), "{heading}: {text}");
    }
}

fn a_student_is_told_what_to_fix(browser: &Browser) {
    browser.expect("one('h2').innerText == 'What to fix first' && !!one('h2 + article #wins')");
    browser.expect("/File no-column.py.*Version v.*Graded 2/s.test(one('.facts').innerText)");
    browser.expect("all('article .board')[0].children.length == 9");
    browser.expect(
        "one('.command').innerText == 'tictactoe-grader play assignment9 no-column.py --failure wins'",
    );
    browser.expect("all('.number').every(cell => cell.getBoundingClientRect().right <= 360)");
    browser.expect("document.documentElement.scrollWidth <= 360");
    browser.expect("one('.evidence').scrollWidth > one('.evidence').clientWidth");
    browser.expect("texts('pre kbd').length > 0 && !texts('kbd').includes('Menu')");
    browser.expect("!/the-same|same program/.test(document.documentElement.outerHTML)");
    let brightness = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4))";
    browser.expect(&format!("{brightness} < 50"));
    browser.emulate(360, 640, "light");
    browser.expect(&format!("{brightness} > 200"));
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no such file names")]
fn a_browser_shows_names_and_output_as_text() {
    let Some(browser) = Browser::start() else { return };
    let scratch = tempdir().unwrap();
    grade_class(scratch.path(), &[(&format!("{NAME}.py"), PROGRAM), ("classmate.py", b"")], false);
    browser.go(&format!("{}index.html", serve(&scratch.path().join("out"))));
    browser.expect("all('script').length == 1 && !one('img, b, link')");
    browser.click("td.fail a");
    browser.expect("one('h1').innerText.startsWith('=1+1 <img src=x>') && !!one('#runs:target')");
    browser.expect("document.body.innerText.includes('</pre><script>')");
    browser.expect("/, line 2/.test(one('.place').innerText)");
    browser.expect(r#"one('.place pre').innerText == 'raise ValueError("<b>bold</b>")'"#);
    browser
        .expect("!one('script, img, b, link') && !document.body.innerHTML.includes('classmate')");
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

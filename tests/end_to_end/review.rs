//! `review`: marking in a real browser, and who is kept out.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::{TempDir, tempdir};
use tictactoe_tests::{lacks, put};

use crate::browser::{Answer, Browser, ENTER, TAB, http};
use crate::{grade, python, read, run};

const RUBRIC: &str = "title = \"Game\"\n[points]\nruns = 10\nwins = 20\n[manual]\ndesign = 20\n";
const PDF: &str = "%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]>>endobj
trailer<</Root 1 0 R>>";

/// A Canvas download and its record. Student a has a right program, and student b an empty one.
struct Course(TempDir);

impl Course {
    fn graded() -> Self {
        let course = Self(tempdir().unwrap());
        put(&course.path("rubric.toml"), RUBRIC).unwrap();
        course.hand_in(&[
            ("a_1_11_game.py", &python()),
            ("a_1_12_design.pdf", PDF),
            ("a_1_13_notes.html", "<script>document.title = 'run'</script>"),
            ("a_1_14_chart.svg", "<svg onload=\"document.title = 'run'\"/>"),
            ("a_1_15_form.pdf", &format!("{PDF}<</S/JavaScript/JS(app.alert(1))>>")),
            ("b_2_21_game.py", ""),
        ]);
        course
    }

    fn hand_in(&self, files: &[(&str, &str)]) {
        for (name, contents) in files {
            put(&self.path("class").join(name), contents).unwrap();
        }
        let mut command = grade("assignment9 --rubric rubric.toml --out out --class", "class");
        let run = run(command.current_dir(self.0.path()));
        assert_eq!(run.code, 1, "{}", run.errors);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn review(&self) -> Server {
        let mut command = Command::new(tictactoe_tests::grader());
        Server::start(command.args(["review", "--no-open"]).arg(self.path("out")))
    }

    /// The rows of the file for Canvas, without its heading.
    fn grades(&self) -> Vec<String> {
        read(self.path("out/canvas.csv")).lines().skip(1).map(str::to_owned).collect()
    }
}

/// It is killed when it is dropped, with no time to tidy up.
struct Server {
    process: Child,
    address: String,
    port: u16,
    secret: String,
}

impl Server {
    fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let address = address.unwrap().unwrap();
        let rest = address.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        let (port, secret) = rest.split_once('/').unwrap();
        Self {
            process,
            port: port.parse().unwrap(),
            secret: secret.into(),
            address: address.clone(),
        }
    }

    fn get(&self, path: &str) -> Answer {
        http(self.port, &format!("GET {path}"), &[], "").unwrap()
    }

    fn page_of_a(&self) -> String {
        format!("/{}/students/a.html", self.secret)
    }

    fn post(&self, form: &str) -> Answer {
        http(self.port, &format!("POST {}", self.page_of_a()), &[], form).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn expect_status(browser: &Browser, words: &str) {
    browser.expect(&format!("one('.status').innerText.endsWith('{words}')"));
}

fn expect_student(browser: &Browser, name: &str) {
    browser.expect(&format!("one('h1').innerText == '{name}' && !!one('form[aria-current]')"));
}

#[test]
fn a_class_is_marked_by_keyboard_and_the_grades_outlast_a_restart() {
    let Some(browser) = Browser::start() else { return };
    let course = Course::graded();
    let server = course.review();
    assert_eq!(course.grades(), [""; 0]);
    browser.go(&server.address);
    browser.expect("document.activeElement.matches('.primary')");
    browser.press(&format!("{ENTER}"));
    expect_student(&browser, "a");
    browser.expect("one('iframe').checkVisibility() && box('iframe').left >= box('#design').right");

    // The viewer of a broken PDF takes the focus like this.
    browser.value("one('iframe').focus()");
    browser.expect("document.activeElement.id == 'design'");

    // Points that cannot be are refused, and the page does not move on without them.
    browser.press(&format!("21{ENTER}{ENTER}"));
    expect_status(&browser, "Not saved: design");
    browser.expect("document.activeElement == one('#design [name=points]')");
    browser.press(&format!("17,5{TAB}=No \"tests\", é.{ENTER}a-2{ENTER}{ENTER}"));
    expect_student(&browser, "b");
    browser.press(&format!("p{ENTER}f{ENTER}pu"));
    expect_status(&browser, "Saved");
    assert_eq!(course.grades(), ["a,1,,45.5"]);
    browser.press(&format!("t12{ENTER}"));
    browser.expect("one('header').innerText.includes('final')");
    expect_status(&browser, "Saved");

    drop(server);
    let server = course.review();
    assert_eq!(course.grades(), ["a,1,,45.5", "b,2,,12"]);
    assert!(read(course.path("out/gradebook.csv")).contains("45.5"));
    assert!(read(course.path("out/students/a.html")).contains("=No &#34;tests&#34;, é."));
    browser.go(&server.address);
    browser.press(&format!("/1{ENTER}"));
    expect_student(&browser, "a");
    browser.expect("one('#design [name=points]').value == '17.5'");
    browser.expect("one('#design textarea').value == '=No \"tests\", é.'");
    browser.expect("document.title != 'run' && one('aside').textContent.includes('<svg onload')");

    // New work: the page that is open may decide nothing, and a fresh one asks again.
    course.hand_in(&[("a_1_11_game.py", &(python() + "\n# Once more.\n"))]);
    browser.press("f");
    browser.expect("one('form[data-refused] .error').innerText.includes('has been graded since')");
    browser.go(&format!("{}students/a.html?again", server.address));
    browser.press(&format!("={ENTER}u"));
    expect_status(&browser, "Saved");
    assert_eq!(course.grades(), ["a,1,,47.5", "b,2,,12"]);
}

#[test]
fn forms_work_without_scripts_and_undo_nothing_that_a_spreadsheet_saved() {
    if lacks("python3") {
        return;
    }
    let course = Course::graded();
    let (server, decisions) = (course.review(), course.path("out/decisions.csv"));
    put(&decisions, "student,check,decision,comment\n1,design,5,From the sheet\n").unwrap();
    assert_eq!(server.post("item=design&was=&decision=pass").status, 422);
    assert_eq!(server.post("item=design&was=5&was-points=5&points=6&comment=").status, 303);
    assert!(read(&decisions).contains("1,design,6,From the sheet"));
    assert_eq!(course.grades(), ["a,1,,36"]);

    let older_copy = read(&decisions);
    server.post("item=adjust&points=1");
    put(&decisions, older_copy).unwrap();
    server.post("item=wins&decision=fail");
    assert_eq!(course.grades(), ["a,1,,17"]);
    assert!(server.get(&format!("/{}/", server.secret)).body.contains("was put back"));

    put(&decisions, "student,check,decision,comment\nnobody,design,5,\n").unwrap();
    let answer = server.get(&server.page_of_a());
    assert!(answer.status == 500 && answer.body.contains("nobody"), "{}", answer.body);
}

#[test]
fn no_other_site_user_or_student_gets_in() {
    if lacks("python3") {
        return;
    }
    let course = Course::graded();
    let (server, earlier_secret) = (course.review(), course.review().secret.clone());
    let (page, before) = (server.page_of_a(), read(course.path("out/decisions.csv")));
    let other_port = format!("http://127.0.0.1:{}", server.port ^ 1);
    for (request, headers) in [
        ("GET /".to_owned(), vec![]),
        ("GET /students/a.html".to_owned(), vec![]),
        (format!("POST /{earlier_secret}/students/a.html"), vec![]),
        (format!("GET {page}"), vec![("Host", "site.example")]),
        (format!("POST {page}"), vec![("Origin", other_port.as_str())]),
    ] {
        let answer = http(server.port, &request, &headers, "item=design&decision=pass").unwrap();
        assert!(answer.status == 403 && !answer.body.contains(&server.secret), "{request}");
    }
    assert_eq!(server.get(&format!("/{}/../decisions.csv", server.secret)).status, 404);
    assert_eq!(read(course.path("out/decisions.csv")), before);

    let page = server.get(&page);
    assert!(page.headers.contains("frame-ancestors 'none'") && !page.headers.contains("cookie"));
    for (name, media_type) in [
        ("design.pdf", "application/pdf"),
        ("form.pdf", "application/octet-stream"),
        ("notes.html", "text/plain"),
        ("chart.svg", "text/plain"),
    ] {
        let is_its_address = |it: &&str| it.starts_with('/') && it.ends_with(name);
        let address = page.body.split('"').find(is_its_address).unwrap();
        let Answer { headers, .. } = server.get(address);
        assert!(headers.contains(&format!("content-type: {media_type}")), "{name}: {headers}");
        assert!(headers.contains("nosniff") && !address.contains(&server.secret));
        assert!(!server.get(&address.replace(name, "students/b.html")).body.contains("<form"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_gets_the_secret_in_a_private_file_and_not_as_an_argument() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    let Some(browser) = Browser::start() else { return };
    let course = Course::graded();
    let (opener, pipe) = (course.path("bin/xdg-open"), course.path("bin/xdg-open.said"));
    put(&opener, "#!/bin/sh\nprintf %s \"$*\" > \"$0.said\"\n").unwrap();
    set_permissions(&opener, Permissions::from_mode(0o755)).unwrap();
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut command = Command::new(tictactoe_tests::grader());
    command.env("PATH", course.path("bin")).env("DISPLAY", ":none").env("TMPDIR", course.0.path());
    let mut server = Server::start(command.arg("review").arg(course.path("out")));

    let file = PathBuf::from(read(pipe));
    assert!(!file.to_string_lossy().contains(&server.secret));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0);
    browser.open(&file);
    browser.expect("one('h1').innerText == 'Game'");

    Command::new("sh")
        .arg("-c")
        .arg(format!("kill -INT {}", server.process.id()))
        .status()
        .unwrap();
    assert!(server.process.wait().unwrap().success() && !file.exists());
}

//! Who can reach the marking pages, and what works without their script.

use tictactoe_tests::{lacks, put};

use super::{Course, PDF, PYTHON_2};
use crate::browser::{Answer, http};
use crate::read;

fn course() -> Course {
    Course::of(&[
        ("a_1_11_game.py", PYTHON_2),
        ("a_1_12_design.pdf", PDF),
        ("a_1_13_notes.html", "<script>document.title = 'run'</script>"),
        ("a_1_14_chart.svg", "<svg onload=\"document.title = 'run'\"/>"),
        ("a_1_15_form.pdf", &format!("{PDF}<</S/JavaScript/JS(app.alert(1))>>")),
    ])
}

#[test]
fn forms_work_without_scripts_and_undo_nothing_that_a_spreadsheet_saved() {
    if lacks("python3") {
        return;
    }
    let course = course();
    let server = course.review();
    let form_as_drawn = || {
        let page = server.get("students/a.html").body;
        let card = page.split_once("id=\"design\"").unwrap().1;
        let token = card.split_once("name=\"seen.a\" value=\"").unwrap().1.split('"').next();
        format!("item=design&seen.a={}", token.unwrap())
    };
    let outdated = form_as_drawn();
    let sheet = course.path("out/decisions.csv");
    put(&sheet, "student,check,decision,comment\n1,design,5,<i>From the sheet\n").unwrap();
    let refused = server.post("a", &format!("{outdated}&decision=pass"));
    assert!(refused.status == 422 && !refused.body.contains("<i>"));
    server.save("a", &format!("{}&was-points=5&points=6", form_as_drawn()));
    assert_eq!(server.said("a"), ["design: 6 <i>From the sheet"]);

    put(&sheet, "student,check,decision,comment\nnobody,design,5,\n").unwrap();
    let page = server.get("students/a.html");
    assert!(page.status == 200 && page.body.contains("nobody"));
    server.save("a", "item=testing&points=7");
}

#[test]
fn no_other_site_user_or_student_gets_in() {
    if lacks("python3") {
        return;
    }
    let course = course();
    let (server, earlier_secret) = (course.review(), course.review().secret.clone());
    let page = format!("/{}/students/a.html", server.secret);
    let other_port = format!("http://127.0.0.1:{}", server.port ^ 1);
    for (request, headers) in [
        ("GET /".to_owned(), vec![]),
        ("GET /students/a.html".to_owned(), vec![]),
        ("GET /canvas.csv".to_owned(), vec![]),
        (format!("POST /{earlier_secret}/students/a.html"), vec![]),
        (format!("GET {page}"), vec![("Host", "site.example")]),
        (format!("POST {page}"), vec![("Origin", other_port.as_str())]),
    ] {
        let answer = http(server.port, &request, &headers, "item=design&decision=pass").unwrap();
        assert!(answer.status == 403 && !answer.body.contains(&server.secret), "{request}");
    }
    for not_offered in ["decisions.csv", "../roster.csv", "items/nothing", "students/z.html"] {
        assert_eq!(server.get(not_offered).status, 404, "{not_offered}");
    }
    assert_eq!(server.said("a"), [""; 0]);

    let page = server.get("students/a.html");
    assert!(page.headers.contains("frame-ancestors 'none'") && !page.headers.contains("cookie"));
    assert!(page.body.matches("<script>").count() == 1 && !page.body.contains("<svg"));
    let get = |path: &str| http(server.port, &format!("GET {path}"), &[], "").unwrap();
    for (name, media_type) in [
        ("design.pdf", "application/pdf"),
        ("form.pdf", "application/octet-stream"),
        ("notes.html", "text/plain"),
        ("chart.svg", "text/plain"),
    ] {
        let is_its_address = |quoted: &&str| quoted.starts_with('/') && quoted.ends_with(name);
        let address = page.body.split('"').find(is_its_address).unwrap();
        let Answer { headers, .. } = get(address);
        assert!(headers.contains(&format!("content-type: {media_type}")), "{name}: {headers}");
        assert!(headers.contains("nosniff") && !address.contains(&server.secret));
        assert!(!get(&address.replace(name, "students/a.html")).body.contains("<form"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_gets_the_secret_in_a_private_file_and_ctrl_c_leaves_the_sheets_up_to_date() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;
    use std::path::PathBuf;
    use std::process::Command;

    if lacks("python3") {
        return;
    }
    let course = course();
    let (opener, pipe) = (course.path("bin/xdg-open"), course.path("bin/xdg-open.said"));
    put(&opener, "#!/bin/sh\nprintf %s \"$*\" > \"$0.said\"\n").unwrap();
    set_permissions(&opener, Permissions::from_mode(0o755)).unwrap();
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut command = Command::new(tictactoe_tests::grader());
    command.env("PATH", course.path("bin")).env("TMPDIR", course.0.path());
    let mut server = super::Server::start(command.arg("review"), course.path("out"));

    let file = PathBuf::from(read(pipe));
    assert!(!file.to_string_lossy().contains(&server.secret));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0);
    assert!(read(&file).contains(&format!("content=\"0; url={}\"", server.address)));

    server.save("a", "item=total&points=37.5");
    let interrupt = format!("kill -INT {}", server.process.id());
    Command::new("sh").arg("-c").arg(interrupt).status().unwrap();
    assert!(server.process.wait().unwrap().success() && !file.exists());
    assert!(read(course.path("out/canvas.csv")).contains("37.5"));
}

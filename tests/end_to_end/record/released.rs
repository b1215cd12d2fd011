//! A folder that release 75fab79 wrote.

use serde_json::Value;
use tictactoe_tests::root;

use super::{Course, contents};
use crate::read;

fn released() -> Option<Course> {
    let program = |name: &str| read(root().join("tests/sample-class").join(name));
    let course = Course::with(&[
        ("student-a_101_5001_game.py", &program("student-a.py")),
        ("student-b_LATE_102_5002_game.py", &program("student-b.py")),
        ("猫_103_5003_game.py", &program("student-c/tictactoe.py")),
        ("犬_104_5004_game.py", &program("student-d.py")),
    ])?;
    let fixture = root().join("tests/released/a54a779");
    for (path, bytes) in contents(&fixture) {
        course.put(path.strip_prefix(&fixture).unwrap().to_str().unwrap(), bytes);
    }
    Some(course)
}

/// Whether all that `old` holds is in `new`.
fn is_within(old: &Value, new: &Value) -> bool {
    match old {
        Value::Object(fields) => fields.iter().all(|(key, old)| is_within(old, &new[key])),
        Value::Array(items) => items.iter().enumerate().all(|(at, old)| is_within(old, &new[at])),
        _ => old == new,
    }
}

#[test]
fn it_opens_whole_without_its_class_or_its_rubric() {
    let Some(course) = released() else { return };
    let (json, index) = (course.read("out/results.json"), course.read("out/index.html"));
    course.put("龍.py", "");
    course.run("assignment9 龍.py --out out");
    let mut new: Value = serde_json::from_str(&course.read("out/results.json")).unwrap();
    new["submissions"].as_array_mut().unwrap().retain(|student| student["name"] != "龍.py");
    assert!(is_within(&serde_json::from_str(&json).unwrap(), &new), "{new:#}");
    assert_eq!(course.read("out/kept/1/index.html"), index);
    let import = "Student,ID,Section,Tic-tac-toe\r\nstudent-a,101,,28.5\r\nstudent-b,102,,20.5\r\n犬,104,,0\r\n";
    assert_eq!(course.read("out/canvas.csv"), import);
}

#[test]
fn its_class_can_be_graded_on_with_the_same_pages() {
    let Some(course) = released() else { return };
    course.decide("猫,total,12,");
    course.grade("--rubric rubric.toml");
    assert_eq!(course.grades(), "student-a 28.5, student-b 20.5, 犬 0, 猫 12");
    let pages = ["犬", "猫"].map(|name| course.student(name)["page"].clone());
    assert_eq!(pages, ["students/student.html", "students/student-2.html"]);
}

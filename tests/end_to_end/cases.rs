//! One test for each case in `tests/submissions/*.toml`. Its messages are kept in a snapshot.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use tempfile::tempdir;
use tictactoe_tests::{lacks, put, sample};
use walkdir::WalkDir;

use crate::{grade, read};

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

/// A sample, small edits to it, and what the grader must say.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Case {
    base: String,
    assignment: Option<String>,
    edits: Vec<(String, String)>,
    add: BTreeMap<String, String>,
    pass: Option<Vec<String>>,
    fail: Vec<String>,
    review: Vec<String>,
    says: String,
    never: Vec<String>,
    no_place: Vec<String>,
}

fn run(file: &str, group: &str, name: &str) {
    let all: BTreeMap<String, BTreeMap<String, Case>> =
        toml::from_str(&read(sample(file))).unwrap();
    let case = &all[group][name];
    if lacks(case.tool()) {
        return;
    }
    let scratch = tempdir().unwrap();
    let copy = scratch.path().join(Path::new(&case.base).file_name().unwrap());
    case.write(&copy);

    // The timeout is short, so that planted hangs are cheap. It counts only a program's own time.
    let options = format!("{} --format json --timeout 1.5", case.assignment());
    let student = crate::run(&mut grade(&options, &copy)).students().remove(0);
    let checks = student["checks"].as_array().unwrap();
    let messages: String = checks.iter().filter_map(remark).collect();
    assert!(case.is_met_by(checks), "expected {case:#?}, got\n{messages}");
    for id in &case.no_place {
        let check = checks.iter().find(|check| check["id"] == *id).unwrap();
        assert_eq!(check["place"], Value::Null, "{id} guesses a place");
    }
    insta::with_settings!({snapshot_path => "snapshots/cases", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(format!("{group}.{name}"), messages);
    });
}

/// A check's status, message and typed lines, unless it is a plain pass.
fn remark(check: &Value) -> Option<String> {
    let [id, title, status, message] =
        ["id", "title", "status", "message"].map(|field| check[field].as_str().unwrap());
    if status == "pass" && message == format!("{title}.") {
        return None;
    }
    let mut remark = format!("{status} {id}: {message}\n");
    if check["inputs"] != Value::Array(Vec::new()) {
        remark += &format!("    typed {}\n", check["inputs"]);
    }
    Some(remark)
}

impl Case {
    fn assignment(&self) -> &str {
        self.assignment.as_deref().or(self.base.split('/').next()).unwrap()
    }

    fn tool(&self) -> &'static str {
        let is_java = self.base.starts_with("project3") || self.base.ends_with("java");
        if is_java { "javac" } else { "python3" }
    }

    /// Writes an edited copy of the sample.
    fn write(&self, copy: &Path) {
        let base = sample(&self.base);
        let mut unused: Vec<&String> = self.edits.iter().map(|(old, _)| old).collect();
        for entry in WalkDir::new(&base) {
            let path = entry.unwrap().into_path();
            if path.is_dir() {
                continue;
            }
            let mut text = read(&path);
            for (old, new) in &self.edits {
                if text.contains(old) {
                    unused.retain(|edit| *edit != old);
                    text = text.replace(old, new);
                }
            }
            let below = path.strip_prefix(&base).unwrap();
            put(&if path == base { copy.to_owned() } else { copy.join(below) }, text).unwrap();
        }
        assert!(unused.is_empty(), "these edits change nothing: {unused:?}");
        for (name, text) in &self.add {
            put(&copy.join(name), text).unwrap();
        }
    }

    fn is_met_by(&self, checks: &[Value]) -> bool {
        let says_it = |check: &Value| check["message"].as_str().unwrap().contains(&self.says);
        let is_untrue = |check: &Value| {
            self.never.iter().any(|words| check["message"].as_str().unwrap().contains(words))
        };
        let mut named = self.pass.iter().flatten().chain(&self.fail).chain(&self.review);
        checks.iter().all(|check| self.allows(check))
            && checks.iter().any(says_it)
            && !checks.iter().any(is_untrue)
            && named.all(|id| checks.iter().any(|check| check["id"] == *id))
    }

    fn allows(&self, check: &Value) -> bool {
        let id = check["id"].as_str().unwrap().to_owned();
        let status = &check["status"];
        if self.fail.contains(&id) {
            status == "fail"
        } else if self.review.contains(&id) {
            status == "review"
        } else if self.pass.as_ref().is_some_and(|listed| !listed.contains(&id)) {
            true
        } else {
            status == "pass" || (status == "skip" && id == "one-player")
        }
    }
}

//! Writes a `#[test]` for each case in `submissions/*.toml`, so that a case is added without any Rust.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=submissions");
    let mut tests = Vec::new();
    for entry in fs::read_dir("submissions")? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if !file.ends_with(".toml") {
            continue;
        }
        for line in fs::read_to_string(Path::new("submissions").join(&file))?.lines() {
            if let Some((group, name)) = heading(line) {
                let test = format!("{group}_{name}").replace('-', "_").to_lowercase();
                tests
                    .push(format!("#[test] fn {test}() {{ run({file:?}, {group:?}, {name:?}); }}"));
            }
        }
    }
    tests.sort();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("cases.rs"), tests.join("\n"))
}

/// The two names in a line such as `[correct.two-prompts]`.
fn heading(line: &str) -> Option<(&str, &str)> {
    let is_a_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let (group, name) = line.strip_prefix('[')?.strip_suffix(']')?.split_once('.')?;
    (is_a_name(group) && is_a_name(name)).then_some((group, name))
}

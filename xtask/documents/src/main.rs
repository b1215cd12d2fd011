//! Writes the design write-up and the test plan. `cargo xtask docs` runs it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use tictactoe_common::{exit, files, text};
use tictactoe_documents::{Document, Documents};
use xtask::Programs;

const TYPESETTER: &str = "tictactoe-typeset";

#[derive(Parser)]
struct Options {
    /// The folder that holds docs, crates and tests
    root: PathBuf,
    /// Where the three files go
    out: PathBuf,
}

fn main() -> ExitCode {
    let options = Options::parse();
    exit::with(write_all(&options.root, &options.out))
}

/// Writes nothing until all three files are made.
fn write_all(root: &Path, out: &Path) -> Result<ExitCode> {
    let Documents { design, test_plan, failures } = Documents::make(root)?;
    let programs = Programs::build(&xtask::root().join("xtask/typeset"), &[TYPESETTER])?;
    let typesetter = programs.path(TYPESETTER)?;
    let (design_pdf, test_plan_pdf) = thread::scope(|scope| {
        let other = scope.spawn(|| typeset(typesetter, &test_plan));
        (typeset(typesetter, &design), other.join().expect("typesetting does not panic"))
    });
    let outputs = [
        ("design.pdf", design_pdf?),
        ("test-plan.pdf", test_plan_pdf?),
        ("test-plan.md", test_plan.markdown.into_bytes()),
    ];
    for (name, contents) in outputs {
        files::write_atomically(&out.join(name), &contents)?;
        println!("Wrote {}", out.join(name).display());
    }
    for failure in &failures {
        eprintln!("failing case: {}", text::one_line(failure));
    }
    Ok(exit::of_result(failures.is_empty()))
}

/// The document as a PDF.
fn typeset(typesetter: &Path, document: &Document) -> Result<Vec<u8>> {
    let mut child = Command::new(typesetter)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("cannot start the typesetter")?;
    child.stdin.take().expect("it is piped").write_all(&serde_json::to_vec(document)?)?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

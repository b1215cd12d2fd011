//! Builds the design write-up and the test plan. `cargo xtask docs` runs it.
//!
//! A [`page`] of `docs/` is made [`complete`](mod@complete) with the parts from [`generate`],
//! becomes Typst in [`markup`] and a PDF in [`pdf`]. Nothing is written until all three files
//! are made.

mod chart;
mod complete;
mod fonts;
mod generate;
mod links;
mod markdown;
mod markup;
mod page;
mod pdf;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anyhow::Result;
use clap::Parser;
use tictactoe_grader::{files, text};

use complete::complete;
use generate::Facts;
use page::Page;

/// Unoptimised, Typst needs more than a new thread's usual stack.
const STACK: usize = 32 << 20;

#[derive(Parser)]
struct Options {
    /// The folder that holds docs, crates and tests
    root: PathBuf,
    /// Where the three files go
    out: PathBuf,
}

fn main() -> ExitCode {
    let options = Options::parse();
    build(&options.root, &options.out).unwrap_or_else(|error| {
        eprintln!("error: {}", text::printable(&format!("{error:#}")));
        ExitCode::from(2)
    })
}

fn build(root: &Path, out: &Path) -> Result<ExitCode> {
    links::check_all(root)?;
    let facts = Facts::gather(root)?;
    let design = Page::read(root, "docs/design.md")?;
    let plan = Page::read(root, "docs/test-plan.md")?;
    let (design, plan) = (complete(&design, &facts)?, complete(&plan, &facts)?);
    let typeset = |page| pdf::compile(&markup::convert(page)?);
    let (design_pdf, plan_pdf) = thread::scope(|scope| {
        let plan_pdf =
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || typeset(&plan));
        (
            typeset(&design),
            plan_pdf.map(|thread| thread.join().expect("typesetting does not panic")),
        )
    });
    let outputs = [
        ("design.pdf", design_pdf?),
        ("test-plan.pdf", plan_pdf??),
        ("test-plan.md", plan.text.into_bytes()),
    ];
    for (name, contents) in outputs {
        files::write_atomically(&out.join(name), &contents)?;
        println!("Wrote {}", out.join(name).display());
    }
    let failures = facts.failures();
    failures.iter().for_each(|failure| eprintln!("failing case: {}", text::one_line(failure)));
    Ok(ExitCode::from(u8::from(!failures.is_empty())))
}

//! One test for each case in `tests/submissions`.

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use tictactoe_tests::{Case, lacks};

fn main() -> anyhow::Result<ExitCode> {
    let trial = |(name, case): (String, Case)| {
        let is_skipped = lacks(case.tool());
        Trial::test(name, move || Ok(case.run().map_err(|error| format!("{error:#}"))?))
            .with_ignored_flag(is_skipped)
    };
    let trials = Case::all()?.into_iter().map(trial).collect();
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

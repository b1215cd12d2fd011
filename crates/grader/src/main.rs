//! The `tictactoe-grader` command, which needs no checkout.

use std::process::ExitCode;

fn main() -> ExitCode {
    tictactoe_grader::cli::main(None)
}

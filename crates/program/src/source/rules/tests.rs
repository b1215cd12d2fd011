use rstest::rstest;

use super::*;
use crate::source::file::sample;
use tictactoe_assignment::Status::{Fail, Pass, Review};

fn verdict(check: Check, files: &[SourceFile]) -> Verdict {
    check_rule(check, files, 15)
}

#[rstest]
#[case(Check::RequiredFunctions, "def main(): pass\ndef drawGrid(): pass", Pass)]
#[case(Check::RequiredFunctions, "def main(): pass\ndef pb(b): print(b)", Review)]
#[case(Check::RequiredFunctions, "def main(): pass\n# def print_board(): pass", Fail)]
#[case(Check::RequiredFunctions, "def print_board(): 'def main():'", Fail)]
#[case(
    Check::FunctionComments,
    "# Adds. Args: a. Pre-conditions: b. Post: c. Returns: d\ndef f(): pass",
    Pass
)]
#[case(
    Check::FunctionComments,
    "# Args: a. Pre-conditions: b. Post: c. Returns: d\ndef f(): pass",
    Review
)]
#[case(Check::FunctionComments, "def f():\n  '''Adds.'''", Fail)]
#[case(
    Check::FunctionComments,
    "# Says whether the given player has won the game.\ndef f(): pass",
    Fail
)]
#[case(
    Check::FunctionComments,
    "# Suma. Toma a; a es par; nada cambia; da b.\ndef f(): pass",
    Review
)]
#[case(Check::FunctionComments, "######\ndef f(): '#'", Fail)]
#[case::before_a_syntax_error(Check::NoGlobals, "x = 1\ndef f(:", Fail)]
#[case::torn_out_by_it(Check::NoGlobals, "def f()\n  x = 1\nmain()", Pass)]
#[case::after_an_open_bracket(Check::FunctionComments, "def f():\n  x = [\ndef g():\n  pass", Fail)]
#[case::hidden_by_it(Check::NoGlobals, "def f(): pass\nx = = 1", Review)]
#[case::beside_it(Check::FunctionComments, "def f():\n  pass\ndef g():\n  x = = 1", Fail)]
#[case::perhaps_in_it(Check::RequiredFunctions, "def print_board(): pass\ndef main(:\n  [", Review)]
fn rules_are_read_from_the_tree(
    #[case] check: Check,
    #[case] text: &str,
    #[case] expected: Status,
) {
    assert_eq!(verdict(check, &[sample("a.py", text)]).status, expected);
}

#[rstest]
#[case(15, "Every function is short.")]
#[case(16, "but f at a.py:1 has 16.")]
fn fifteen_lines_are_allowed(#[case] lines: usize, #[case] ending: &str) {
    let file =
        sample("a.py", &format!("def f():\n  '''a\n  b'''\n{}", "  # c\n\n  d()\n".repeat(lines)));
    assert!(verdict(Check::ShortFunctions, &[file]).message.to_string().ends_with(ending));
}

#[rstest]
#[case("a.py", "import a\ndef f(): pass\n", "f()\n", "", "the code outside any function at a.py:3")]
#[case(
    "a.py",
    "class A:\n",
    "  f()\n",
    "  def f(): pass",
    "the code outside any function at a.py:2"
)]
#[case(
    "A.java",
    "class A { static {\n",
    "f();\n",
    "} }",
    "the code outside any function at A.java:2"
)]
#[case("A.java", "class A { A() {\n", "f();\n", "} }", "A at A.java:1")]
fn other_code_counts_as_a_function(
    #[case] name: &str,
    #[case] start: &str,
    #[case] line: &str,
    #[case] end: &str,
    #[case] place: &str,
) {
    let [short, long] = [15, 16].map(|lines| {
        let file = sample(name, &format!("{start}{}{end}", line.repeat(lines)));
        verdict(Check::ShortFunctions, &[file])
    });
    assert_eq!((short.status, long.status), (Pass, Fail));
    assert!(long.message.to_string().ends_with(&format!("{place} has 16.")), "{}", long.message);
}

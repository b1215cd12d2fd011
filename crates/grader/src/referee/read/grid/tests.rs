//! Drawings, and what they show.

use rstest::rstest;

use super::*;

/// Reads a drawing whose lines are split by `/`.
fn read(drawing: &str) -> Vec<String> {
    let mark = |c: &char| if c.is_alphabetic() { *c } else { '.' };
    let lines: Vec<&str> = drawing.split('/').collect();
    find(&lines).iter().map(|grid| grid.0.iter().map(mark).collect()).collect()
}

#[rstest]
#[case::handout("/  | X |/---------/O |   |/---------/  |   | X/")]
#[case::crossings("   | X |/---+---+---/ O |   |/---+---+---/   |   | X")]
#[case::barred_dividers("   | X |   /---|---|---/ O |   |   /---|---|---/   |   | X ")]
#[case::thin_dividers(" |X| /-|-|-/O| | /-|-|-/ | |X")]
#[case::dashes("-|X|-/O|-|-/-|-|X")]
#[case::nothing("|X|/O||/||X")]
#[case::framed_nothing("||X||/|O|||/|||X|")]
#[case::digits("1 | X | 3/O | 5 | 6/7 | 8 | X")]
#[case::underscores("___|_X_|___/_O_|___|___/   |   | X ")]
#[case::frame(
    "+---+---+---+/|   | X |   |/+---+---+---+/| O |   |   |/+---+---+---+/|   |   | X |"
)]
#[case::box_drawing("┌─┬─┬─┐/│ │X│ │/├─┼─┼─┤/│O│ │ │/├─┼─┼─┤/│ │ │X│/└─┴─┴─┘")]
#[case::trailing_bar("  | X |   | /O |   |   | /  |   | X | ")]
#[case::leading_bar("|   | X |   /| O |   |   /|   |   | X ")]
#[case::doubled_bars("  || X ||  /O ||   ||  /  ||   || X")]
#[case::boxed_cells("|   || X ||   |/| O ||   ||   |/|   ||   || X |")]
#[case::hashes("  # X #  /#########/O #   #  /#########/  #   # X")]
#[case::labels("  0   1   2/0   | X |  /1 O |   |  /2   |   | X")]
#[case::barred_labels("  | 1 | 2 | 3/A |   | X |  /B | O |   |  /C |   |   | X")]
#[case::labels_and_trailing_bar("0   | X |   |/1 O |   |   |/2   |   | X |")]
#[case::letter_labels("a    | X |/b  O |   |/c    |   | X")]
#[case::worded_labels("Row 0: - X -/Row 1: O - -/Row 2: - - X")]
#[case::padded(
    "  |   |/  | X |/  |   |/-----/  |   |/O |   |/  |   |/-----/  |   |/  |   | X/  |   |"
)]
#[case::padded_underscores(
    "   |   |/ - | X | -/___|___|___/   |   |/ O | - | -/___|___|___/   |   |/ - | - | X/   |   |"
)]
#[case::blank_lines(" |X| //O| | // | |X")]
#[case::key_on_the_right(
    "  | X |      0 | 1 | 2/--+--   --+--/O |   |      3 | 4 | 5/  |   | X    6 | 7 | 8"
)]
#[case::key_after_tabs(
    " |X| \t\t0|1|2/-----\t\t-----/O| | \t\t3|4|5/-----\t\t-----/ | |X\t\t6|7|8"
)]
#[case::key_on_the_left("1|2|3    |X| /4|5|6   O| | /7|8|9    | |X")]
#[case::framed_key("| |X| |   |1|2|3|/|O| | |   |4|5|6|/| | |X|   |7|8|9|")]
#[case::no_bars("- X -/O - -/- - X")]
#[case::no_bars_with_labels("  0 1 2/0 . X ./1 O . ./2 . . X")]
#[case::packed("-X-/O--/--X")]
#[case::only_spaces("  X  /O    /    X")]
#[case::tabs("-\tX\t-\t/O\t-\t-\t/-\t-\tX\t")]
#[case::colons("  : X :  /.........../O :   :  /.........../  :   : X")]
#[case::brackets("[ ][X][ ]/[O][ ][ ]/[ ][ ][X]")]
#[case::lists("[' ', 'X', ' ']/['O', None, '']/[0, 0, 'X']")]
#[case::nested_list("[[' ', 'X', ' '], ['O', ' ', ' '], [' ', ' ', 'X']]")]
#[case::numpy("[[' ' 'X' ' ']/ ['O' ' ' ' ']/ [' ' ' ' 'X']]")]
fn every_drawing_reads_the_same(#[case] drawing: &str) {
    assert_eq!(read(drawing), [".X.O....X"]);
}

/// A style that reads well in one position may look like another style in the next.
#[rstest]
#[case("a|b|c", &[" ", "", "-"])]
#[case("a|b|c|", &[" ", "", "-"])]
#[case("|a|b|c|", &[" ", "", "-"])]
#[case("|a|b|c", &[" ", "-"])]
#[case("a | b | c | ", &[" ", "", "_"])]
#[case("| a || b || c |", &[" ", ""])]
#[case("a||b||c", &[" ", "-"])]
#[case("[a][b][c]", &[" ", "", "."])]
#[case("a b c", &[" ", "-", "*"])]
#[case("a b c ", &[" ", "_"])]
fn every_row_reads_true_in_a_style(#[case] style: &str, #[case] empties: &[&str]) {
    let rows = (0..27).map(|code| [1, 3, 9].map(|place| [".", "X", "O"][code / place % 3]));
    for (marks, empty) in rows.flat_map(|row| empties.iter().map(move |empty| (row, empty))) {
        let fill = |row: String, (name, mark): (char, &str)| row.replace(name, mark);
        let row = "abc".chars().zip(marks).fold(style.to_owned(), fill).replace('.', empty);
        for layout in ["#/#/#", "#/-----/#/-----/#", "  0 1 2/0 #/1 #/2 #"] {
            let drawing = layout.replace('#', &row);
            assert_eq!(read(&drawing), [marks.concat().repeat(3)], "{drawing:?}");
        }
    }
}

#[test]
fn numbered_cells_are_no_column_labels() {
    let lines =
        [" | | ", "0|1|2", "__|__|__", " | | ", "3|X|5", "__|__|__", " | | ", "6|7|8", " | | "];
    assert_eq!(String::from_iter(find(&lines)[0].0), "0123X5678");
}

#[test]
fn two_boards_in_a_row_are_two() {
    assert_eq!(read("X| | / | | / | | //X| | / |O| / | | "), ["X........", "X...O...."]);
}

#[rstest]
fn other_drawings_are_no_boards(#[values("=====/*****/=====", "X|O|X/O|X|O", "//")] text: &str
) {
    assert!(read(text).is_empty());
}

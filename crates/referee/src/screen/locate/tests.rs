//! Drawings, learned from nine first moves and then read in every position of a game.

use rstest::rstest;

use super::*;

const TIE: [usize; 9] = [4, 0, 1, 7, 6, 2, 5, 3, 8];

/// Whether some fit reads a whole game rightly.
fn is_learned(draw: impl Fn(Position) -> Vec<String>) -> bool {
    let only = |cell| Position::default().with(cell, Some(Player::One));
    let screens = Cell::ALL.map(|cell| draw(only(cell)));
    let mut position = Position::default();
    let sides = [Player::One, Player::Two].into_iter().cycle();
    let game: Vec<Position> = (TIE.iter().zip(sides))
        .map(|(&cell, side)| {
            position = position.with(Cell::ALL[cell], Some(side));
            position
        })
        .collect();
    locate(screens.each_ref().map(Vec::as_slice)).iter().any(|fit| {
        let change =
            fit.layout.change([&draw(game[0]), &draw(game[1])], Cell::ALL[4], Cell::ALL[0]);
        let layout = change.and_then(|change| change.layout);
        fit.seen_at == Cell::ALL.map(Some)
            && layout.is_some_and(|layout| {
                game.iter().all(|&position| layout.boards(&draw(position)).contains(&position))
            })
    })
}

/// Each `@` in the drawing is a cell, and `/` ends a line. `#` for empty is the cell's number.
fn drawing(style: &str, [first, second, empty]: [&str; 3], position: Position) -> Vec<String> {
    let text = Cell::ALL.iter().fold(style.to_owned(), |text, &cell| {
        let empty = empty.replace('#', &(cell.index() + 1).to_string());
        text.replacen(
            '@',
            position.get(cell).map_or(&empty, |side| [first, second][side as usize]),
            1,
        )
    });
    format!("You moved./{text}/Your move: ").split('/').map(str::to_owned).collect()
}

#[rstest]
#[case::handout("@ | @ | @/---------/@ | @ | @/---------/@ | @ | @")]
#[case::thin_dividers("@|@|@/-|-|-/@|@|@/-|-|-/@|@|@")]
#[case::underscores("_@_|_@_|_@_/_@_|_@_|_@_/ @ | @ | @ ")]
#[case::frame(
    "+---+---+---+/| @ | @ | @ |/+---+---+---+/| @ | @ | @ |/+---+---+---+/| @ | @ | @ |"
)]
#[case::box_drawing("┌─┬─┬─┐/│@│@│@│/├─┼─┼─┤/│@│@│@│/├─┼─┼─┤/│@│@│@│/└─┴─┴─┘")]
#[case::thick_bars("||| @ || @ || @ |||/||| @ || @ || @ |||/||| @ || @ || @ |||")]
#[case::labels("  | 1 | 2 | 3/A | @ | @ | @/B | @ | @ | @/C | @ | @ | @")]
#[case::padded("  |   |/@ | @ | @/  |   |/-----/  |   |/@ | @ | @/  |   |/-----/  |   |/@ | @ | @")]
#[case::blank_lines("@|@|@//@|@|@//@|@|@")]
#[case::key_beside("@|@|@|   1|2|3/@|@|@|   4|5|6/@|@|@|   7|8|9")]
#[case::key_on_the_left("1|2|3   @|@|@/4|5|6   @|@|@/7|8|9   @|@|@")]
#[case::colons("@ : @ : @/.........../@ : @ : @/.........../@ : @ : @")]
#[case::brackets("[@][@][@]/[@][@][@]/[@][@][@]")]
#[case::words("Row 0: [@] and [@] and [@]/Row 1: [@] and [@] and [@]/Row 2: [@] and [@] and [@]")]
#[case::one_line("Board: ['@', '@', '@', '@', '@', '@', '@', '@', '@']")]
#[case::nested_lists("[['@', '@', '@'], ['@', '@', '@'], ['@', '@', '@']]")]
#[case::tabs("@\t@\t@\t/@\t@\t@\t/@\t@\t@\t")]
fn a_board_with_separators_is_learned(
    #[case] style: &str,
    #[values(" ", "", "-", "#")] empty: &str,
) {
    assert!(is_learned(|position| drawing(style, ["X", "O", empty], position)));
}

#[rstest]
#[case::no_bars("@ @ @/@ @ @/@ @ @", ["X", "O", "-"])]
#[case::only_spaces("@ @ @/@ @ @/@ @ @", ["X", "O", " "])]
#[case::heading("  0 1 2/0 @ @ @/1 @ @ @/2 @ @ @", ["X", "O", "."])]
#[case::packed("@@@/@@@/@@@", ["x", "o", "#"])]
#[case::nones("[@, @, @]/[@, @, @]/[@, @, @]", ["'x'", "'o'", "None"])]
#[case::digits("[@, @, @]/[@, @, @]/[@, @, @]", ["1", "2", "0"])]
#[case::emoji("@@@/@@@/@@@", ["❌", "🟢", "#\u{fe0f}\u{20e3}"])]
#[case::boxes("@   @   @/@   @   @/@   @   @", [" X ", " O ", "|#|"])]
fn other_cells_are_learned(#[case] style: &str, #[case] cells: [&str; 3]) {
    assert!(is_learned(|position| drawing(style, cells, position)));
}

#[rstest]
#[case([["\\ /", " X ", "/ \\"], ["/-\\", "| |", "\\-/"]])]
#[case([["# #", " # ", "# #"], ["###", "# #", "###"]])]
fn marks_over_several_lines_are_learned(#[case] art: [[&str; 3]; 2]) {
    assert!(is_learned(|position| {
        let line = |row: &[Option<Player>], at: usize| {
            row.iter()
                .map(|cell| cell.map_or("   ", |side| art[side as usize][at]))
                .collect::<Vec<_>>()
                .join(" | ")
        };
        position
            .0
            .chunks(3)
            .flat_map(|row| [line(row, 0), line(row, 1), line(row, 2), "-".repeat(15)])
            .collect()
    }));
}

#[test]
fn an_echo_of_the_move_is_no_board() {
    let screens =
        Cell::ALL.map(|cell| vec![format!("Hello {cell}!"), format!("{cell}, your move")]);
    assert!(locate(screens.each_ref().map(Vec::as_slice)).is_empty());
}

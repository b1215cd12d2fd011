# Assignment 9: Tic-Tac-Toe.
#
# Start with main. Every function that you add needs a comment with the same five parts. Nothing may
# stand outside a function but imports and the call to main.


def print_board(board: list) -> None:
    """
    Description: Prints the board, with lines between its rows and columns.
    Parameters: board, a list of three rows of three characters each.
    Preconditions: Each position holds a player's character or a space.
    Postconditions: The board is on the screen, and is unchanged.
    Returns: Nothing.
    """
    # TODO


def main() -> None:
    """
    Description: Plays games until the players want no more, then prints the totals.
    Parameters: None.
    Preconditions: None.
    Postconditions: Each player's wins and the number of ties are on the screen.
    Returns: Nothing.
    """
    # TODO: write this first.


main()

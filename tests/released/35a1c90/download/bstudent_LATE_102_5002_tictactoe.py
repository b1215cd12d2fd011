# Model-written sample: its own words, one diagonal forgotten, and a crash on letters.
def show_board(board):
    """Prints the board. Parameters: board. Pre: 3 by 3. Post: it is shown. Returns: nothing."""
    for row in board:
        print("|", " | ".join(row), "|")


def has_won(board, mark):
    """Finds a line. Parameters: board, mark. Pre: none. Post: none. Returns: True or False."""
    lines = [*board, *zip(*board), [board[i][i] for i in range(3)]]
    return any(set(line) == {mark} for line in lines)


def play(marks):
    """Plays a game. Parameters: marks. Pre: they differ. Post: it is over. Returns: who scores."""
    board, moves = [["."] * 3 for _ in range(3)], 0
    show_board(board)
    while moves < 9:
        mark = marks[moves % 2]
        row, column = int(input(f"{mark}, which row (1-3)? ")), int(input("Which column (1-3)? "))
        if row in (1, 2, 3) and column in (1, 2, 3) and board[row - 1][column - 1] == ".":
            board[row - 1][column - 1] = mark
            show_board(board)
            if has_won(board, mark):
                print(mark, "wins!")
                return mark
            moves += 1
    print("It's a draw.")


def main():
    """Plays on. Parameters: none. Pre: none. Post: the totals are shown. Returns: nothing."""
    marks = "XO" if input("Player 1, X or O? ") == "X" else "OX"
    results = [play(marks)]
    while input("Another game (yes/no)? ") == "yes":
        results.append(play(marks))
    for mark in marks:
        print(mark, "wins:", results.count(mark))
    print("Draws:", results.count(None))


main()

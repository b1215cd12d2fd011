"""Model-written sample: two files, names, a pause, `row,col`, and a starter chosen by chance."""

import random

from board import Board


def play(names, tokens):
    """Plays once. Parameters: names, tokens. Pre: two of each. Post: over. Returns: a name."""
    board, turn = Board(), random.randrange(2)
    board.print_board()
    for _ in range(9):
        while not board.place(input(f"{names[turn]}, enter row,col: "), tokens[turn]):
            print("No good.")
        board.print_board()
        if board.won(tokens[turn]):
            print("The winner is", names[turn])
            return names[turn]
        turn = 1 - turn
    print("Stalemate")
    return "Ties"


def main():
    """Plays on. Parameters: none. Pre: none. Post: totals are shown. Returns: nothing."""
    input("Get three in a row to win. Press Enter to begin")
    names = [input(f"Name of player {number}: ") for number in (1, 2)]
    tokens = [input(f"{names[0]}, choose a token: ")]
    while len(tokens) < 2:
        tokens += {input(f"{names[1]}, choose a different token: ")} - set(tokens)
    results = [play(names, tokens)]
    while input("Type 0 to stop or 1 to keep playing: ") == "1":
        results.append(play(names, tokens))
    for name in names + ["Ties"]:
        print(name, "-", results.count(name))


if __name__ == "__main__":
    main()

# Model-written sample: the handout's words, but no comments, and -1 is taken for a row.
def print_board(cells):
    print("\n-----\n".join(" | ".join(cells[at:at + 3]) for at in (0, 3, 6)))


def ask(cells, number, piece):
    while True:
        try:
            text = input(f"Player {number}: Where would you like to put your {piece}? ")
            row, column = map(int, text.split())
            if row < 3 and column < 3 and cells[row * 3 + column] == " ":
                return row * 3 + column
        except (ValueError, IndexError):
            pass
        print("Please pick an empty place on the board.")


def play(pieces):
    cells = [" "] * 9
    print_board(cells)
    for turn in [0, 1] * 4 + [0]:
        cells[ask(cells, turn + 1, pieces[turn])] = pieces[turn]
        print_board(cells)
        lines = [cells[0:3], cells[3:6], cells[6:], cells[::3], cells[1::3], cells[2::3]]
        if [pieces[turn]] * 3 in lines + [cells[::4], cells[2:7:2]]:
            print(f"Congratulations Player {turn + 1}, you are a winner!!!")
            return turn
    print("Tie game.")
    return 2


def main():
    pieces = [input("Player 1: What character do you want? ")] * 2
    while pieces[1] == pieces[0]:
        pieces[1] = input("Player 2: What character do you want? ")
    results = [play(pieces)]
    while input("Do you want to play again (y-yes, n-no): ") == "y":
        results.append(play(pieces))
    print("Total Wins:\nPlayer 1: %d\nPlayer 2: %d\nTies: %d" % tuple(map(results.count, range(3))))


main()

# Model-written sample: cells 1-9, only X or O, prompts that end in a newline, turns at starting,
# replay by recursion, and a computer that never loses.
import sys
from functools import lru_cache


def show_board(cells):
    # Description: prints the cells. Parameters: cells. Preconditions: nine of them.
    # Postconditions: they are on screen. Returns: nothing.
    for start in (0, 3, 6):
        print(*[cells[at] if cells[at] != "." else at + 1 for at in range(start, start + 3)])


def winner(cells):
    # Description: finds a line. Parameters: cells. Preconditions: none.
    # Postconditions: none. Returns: its mark, or None.
    lines = [cells[0:3], cells[3:6], cells[6:9], cells[0::3], cells[1::3], cells[2::3]]
    for line in lines + [cells[0::4], cells[2:7:2]]:
        if line in ("XXX", "OOO"):
            return line[0]


@lru_cache(None)
def best(cells, mark):
    # Description: minimax. Parameters: cells, mark. Preconditions: mark is to move.
    # Postconditions: none. Returns: the value and the position after the best move.
    if winner(cells) or "." not in cells:
        return (-1 if winner(cells) else 0), cells
    nexts = [cells[:at] + mark + cells[at + 1:] for at in range(9) if cells[at] == "."]
    return max((-best(after, "XO"[mark == "X"])[0], after) for after in nexts)


def ask_move(cells, mark):
    # Description: reads a move. Parameters: cells, mark. Preconditions: a free cell.
    # Postconditions: none. Returns: the new cells.
    print(f"Your move, {mark} (1-9)")
    text = input()
    if text not in list("123456789") or cells[int(text) - 1] != ".":
        print("You can't go there")
        return ask_move(cells, mark)
    return cells[:int(text) - 1] + mark + cells[int(text):]


def play(marks, alone, turn):
    # Description: plays a game. Parameters: marks, alone, turn. Preconditions: none.
    # Postconditions: the result is shown. Returns: the winning mark, or None.
    cells = "." * 9
    show_board(cells)
    while not winner(cells) and "." in cells:
        automatic = alone and turn == 1
        cells = best(cells, marks[turn])[1] if automatic else ask_move(cells, marks[turn])
        print()
        show_board(cells)
        turn = 1 - turn
    print(("I win!" if automatic else "You win!") if winner(cells) else "Nobody wins.")
    return winner(cells)


def series(marks, alone, results):
    # Description: plays on. Parameters: marks, alone, results. Preconditions: none.
    # Postconditions: the totals are shown. Returns: never.
    results.append(play(marks, alone, len(results) % 2))
    if input("Go again? Yes or No\n") == "Yes":
        series(marks, alone, results)
    first, second, ties = (results.count(result) for result in (*marks, None))
    print(f"Player one won {first} times, player two won {second} times and you tied {ties} times")
    sys.exit(1)


def main():
    # Description: sets up. Parameters: none. Preconditions: none.
    # Postconditions: the run is over. Returns: never.
    first = ""
    while first not in ("X", "O"):
        first = input("Player one, do you want to be X or O?\n").upper()
    alone = input("Play against the computer? (y/n)\n") == "y"
    series("XO" if first == "X" else "OX", alone, [])


main()

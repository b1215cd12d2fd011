# Model-written sample: column and row at separate prompts, counted from 1, in a coloured frame.
# Both players choose again after a clash and before every game. Totals follow each game.
import os
import time


def draw_grid(grid):
    """Draws the grid. Args: grid. Pre: none. Post: the screen is redrawn. Returns: None."""
    os.system("cls")
    print("    1   2   3\n  ┌───┬───┬───┐")
    for y in range(3):
        print(y + 1, "│", " │ ".join(f"\033[1;36m{grid[x, y]}\033[0m" for x in range(3)), "│")
        print("  ├───┼───┼───┤" if y < 2 else "  └───┴───┴───┘")


def read_index(what):
    """Reads 1 to 3. Args: what. Pre: none. Post: a valid answer was given. Returns: 0 to 2."""
    text = input(f"{what}: ")
    while text not in ("1", "2", "3"):
        text = input(f"Oops, the {what.lower()} must be 1, 2 or 3: ")
    return int(text) - 1


def move(grid, mark):
    """Makes a move. Args: grid, mark. Pre: a free square. Post: it is marked. Returns: None."""
    print(f"{mark} to play.")
    square = read_index("Column"), read_index("Row")
    while grid[square] != " ":
        print("Somebody is there!")
        square = read_index("Column"), read_index("Row")
    grid[square] = mark


def has_line(grid, mark):
    """Finds a line. Args: grid, mark. Pre: none. Post: none. Returns: whether there is one."""
    lines = [[(i, j) for j in range(3)] for i in range(3)]
    lines += [[(j, i) for j in range(3)] for i in range(3)]
    lines += [[(i, i) for i in range(3)], [(i, 2 - i) for i in range(3)]]
    return any(all(grid[square] == mark for square in line) for line in lines)


def game(marks):
    """Plays once. Args: marks. Pre: they differ. Post: it is over. Returns: who scores."""
    grid = {(x, y): " " for x in range(3) for y in range(3)}
    for count in range(9):
        draw_grid(grid)
        move(grid, marks[count % 2])
        if has_line(grid, marks[count % 2]):
            print(f"*** {marks[count % 2]} has won! ***")
            draw_grid(grid)
            return count % 2
    draw_grid(grid)
    print("Cat's game...")
    return 2


def main():
    """Runs it all. Args: none. Pre: none. Post: the players have left. Returns: None."""
    score, choice = [0, 0, 0], "1"
    while choice != "2":
        marks = ["", ""]
        while marks[0] == marks[1]:
            marks = [input("First player, pick a symbol: "), input("Second player, pick a symbol: ")]
        score[game(marks)] += 1
        time.sleep(2)
        print("Score: P1 = %d, P2 = %d, draws = %d" % tuple(score))
        choice = input("1) Rematch\n2) Quit\n> ")


if __name__ == "__main__":
    main()

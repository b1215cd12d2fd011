"""Model-written sample: one person against a random computer. The variations start from it."""

import random

TRIPLES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def draw(grid: list[str]) -> None:
    for start in range(0, 9, 3):
        print("[" + "][".join(grid[start : start + 3]) + "]")


def has_won(grid: list[str], mark: str) -> bool:
    return any(grid[a] == grid[b] == grid[c] == mark for a, b, c in TRIPLES)


def free_cells(grid: list[str]) -> list[int]:
    return [cell for cell in range(9) if grid[cell] == " "]


def human_move(grid: list[str]) -> None:
    draw(grid)
    while (key := input("Your cell (0-8): ")) not in map(str, free_cells(grid)):
        print("Not that one.")
    grid[int(key)] = "O"


def computer_move(grid: list[str]) -> None:
    grid[random.choice(free_cells(grid))] = "X"


def one_game() -> None:
    grid = [" "] * 9
    is_humans_turn = input("Will you start? First move for you (y/n): ") == "y"
    while free_cells(grid) and not has_won(grid, "O") and not has_won(grid, "X"):
        (human_move if is_humans_turn else computer_move)(grid)
        is_humans_turn = not is_humans_turn
    draw(grid)
    print("You win." if has_won(grid, "O") else "I win." if has_won(grid, "X") else "Drawn game.")


one_game()
while input("One more? (y/n) ") == "y":
    one_game()

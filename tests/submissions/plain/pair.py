"""Model-written sample: two people, cells 1-9, and few words. The variations start from it."""

TRIPLES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
KEYS = [str(number) for number in range(1, 10)]
EMPTY = " "


def draw(grid: list[str]) -> None:
    rows = [grid[0:3], grid[3:6], grid[6:9]]
    print("\n".join(" | ".join(row) for row in rows))


def has_won(grid: list[str], mark: str) -> bool:
    return any(grid[a] == grid[b] == grid[c] == mark for a, b, c in TRIPLES)


def read_cell(grid: list[str], mark: str) -> int:
    key = input(f"Cell for {mark} (1-9): ")
    if key in KEYS and grid[KEYS.index(key)] == EMPTY:
        return KEYS.index(key)
    print("Not that one.")
    return read_cell(grid, mark)


def one_game(marks: str) -> int:
    grid = [EMPTY] * 9
    draw(grid)
    for move in range(9):
        mark = marks[move % 2]
        grid[read_cell(grid, mark)] = mark
        draw(grid)
        if has_won(grid, mark):
            print(f"Victory for {mark}.")
            return move % 2
    print("Drawn game.")
    return 2


def main() -> None:
    marks = "XO"
    results = [one_game(marks)]
    while input("One more? (y/n) ") == "y":
        results.append(one_game(marks))
    first, second, ties = (results.count(kind) for kind in range(3))
    print(f"First: {first}, second: {second}, ties: {ties}")


main()

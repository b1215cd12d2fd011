"""Model-written sample: one game on a board of either size, by row and column."""

size = 4 if input("Large or small? (l/s) ") != "s" else 3
grid = {(row, column): "." for row in range(size) for column in range(size)}
lines = [[(row, at) for at in range(size)] for row in range(size)]
lines += [[(at, column) for at in range(size)] for column in range(size)]
lines += [[(at, at) for at in range(size)], [(at, size - 1 - at) for at in range(size)]]


def draw() -> None:
    for line in lines[:size]:
        print(*(grid[cell] for cell in line))


draw()
for mark in ("XO" * size * size)[: size * size]:
    free = {f"{row} {column}": (row, column) for row, column in grid if grid[row, column] == "."}
    while (key := input(f"Row and column for {mark}: ")) not in free:
        print("Not that one.")
    grid[free[key]] = mark
    draw()
    if any(all(grid[cell] == mark for cell in line) for line in lines):
        print(f"Victory for {mark}.")
        break
else:
    print("Drawn game.")

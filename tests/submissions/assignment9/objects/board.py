"""Model-written sample: the board of game.py, printed as lists."""


class Board:
    def __init__(self):
        """Starts empty. Parameters: none. Pre: none. Post: nine dashes. Returns: nothing."""
        self.rows = [["-"] * 3 for _ in range(3)]

    def print_board(self):
        """Prints. Parameters: none. Pre: none. Post: it is shown. Returns: nothing."""
        print(*self.rows, sep="\n")

    def place(self, text, token):
        """Moves. Parameters: text, token. Pre: none. Post: marked if legal. Returns: success."""
        parts = [part.strip() for part in text.split(",")]
        if len(parts) != 2 or any(part not in ("0", "1", "2") for part in parts):
            return False
        row, column = map(int, parts)
        if self.rows[row][column] != "-":
            return False
        self.rows[row][column] = token
        return True

    def won(self, token):
        """Finds a line. Parameters: token. Pre: none. Post: none. Returns: whether it has one."""
        diagonals = [[self.rows[i][i] for i in range(3)], [self.rows[i][2 - i] for i in range(3)]]
        return any(set(line) == {token} for line in [*self.rows, *zip(*self.rows), *diagonals])

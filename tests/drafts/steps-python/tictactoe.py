# A line that ends in "step N" is written at step N. One that ends in "steps N-M" is replaced after M.


# Prints the board. Parameters: board. Preconditions: none. Postconditions: none. Returns: nothing.
def print_board(board):  # step 0
    print("\n-----\n".join(" | ".join(row) for row in board))  # step 1
    pass  # steps 0-0


# Asks for characters. Parameters: none. Preconditions: none. Postconditions: none. Returns: both.
def choose_pieces():  # step 2
    first = input("Player 1: What character do you want? ")
    second = input("Player 2: What character do you want? ")  # steps 2-11
    second = choose_another(first)  # step 12
    return [first, second]


# Makes a board. Parameters: none. Preconditions: none. Postconditions: none. Returns: the board.
def initialize_board():  # step 3
    return [[" "] * 3 for _ in range(3)]


# Plays a move. Parameters: three. Preconditions: none. Postconditions: none. Returns: nothing.
def fill_board(board, turn, piece):  # step 4
    while True:
        words = input(f"Player {turn + 1}: Where would you like to put your {piece}? ").split()
        if not are_two_numbers(words):  # step 11
            continue  # step 11
        row, column = int(words[0]), int(words[1])
        if not is_on_the_board(row, column):  # step 9
            continue  # step 9
        if not is_free(board, row, column):  # step 8
            continue  # step 8
        board[row][column] = piece
        print_board(board)
        return


# Plays a game. Parameters: pieces. Preconditions: none. Postconditions: none. Returns: the winner.
def play_game(pieces):  # step 5
    board = initialize_board()
    print_board(board)
    turn = 0
    while True:
        fill_board(board, turn, pieces[turn])
        if check_for_winner(board, pieces[turn]):  # step 6
            print(f"Congratulations Player {turn + 1}, you are a winner!!!")  # step 6
            return turn  # step 6
        if is_full(board):  # step 7
            print("It is a tie.")  # step 7
            return 2  # step 7
        turn = 1 - turn


# Finds a line. Parameters: two. Preconditions: none. Postconditions: none. Returns: True or False.
def check_for_winner(board, piece):  # step 6
    cells = board[0] + board[1] + board[2]
    lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
    return any(all(cells[int(at)] == piece for at in line) for line in lines)


# Tests the board. Parameters: board. Preconditions: none. Postconditions: none. Returns: a bool.
def is_full(board):  # step 7
    return all(" " not in row for row in board)


# Tests a cell. Parameters: three. Preconditions: none. Postconditions: none. Returns: a bool.
def is_free(board, row, column):  # step 8
    return board[row][column] == " "


# Tests a position. Parameters: two. Preconditions: none. Postconditions: none. Returns: a bool.
def is_on_the_board(row, column):  # step 9
    return 0 <= row <= 2 and 0 <= column <= 2


# Offers a game. Parameters: none. Preconditions: none. Postconditions: none. Returns: a bool.
def wants_another():  # step 10
    return input("Do you want to play again (y-yes, n-no): ") == "y"


# Tests an answer. Parameters: words. Preconditions: none. Postconditions: none. Returns: a bool.
def are_two_numbers(words):  # step 11
    return len(words) == 2 and all(word.isdecimal() for word in words)


# Asks Player 2. Parameters: taken. Preconditions: none. Postconditions: none. Returns: a piece.
def choose_another(taken):  # step 12
    piece = taken
    while piece == taken:
        piece = input("Player 2: What character do you want? ")
    return piece


# Prints totals. Parameters: results. Preconditions: none. Postconditions: none. Returns: nothing.
def print_totals(results):  # step 13
    print("Total Wins:")
    print(f"Player 1: {results.count(0)}\nPlayer 2: {results.count(1)}\nTies: {results.count(2)}")


# Plays games. Parameters: none. Preconditions: none. Postconditions: none. Returns: nothing.
def main():  # step 0
    pass  # steps 0-1
    pieces = choose_pieces()  # step 2
    board = initialize_board()  # steps 3-4
    print_board(board)  # steps 3-4
    fill_board(board, 0, pieces[0])  # steps 4-4
    results = [play_game(pieces)]  # step 5
    while wants_another():  # step 10
        results.append(play_game(pieces))  # step 10
    print_totals(results)  # step 13


main()  # step 0

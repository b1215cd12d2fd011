/* Model-written sample: Project 3 in C, whose prompts never arrive on a pipe. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char board[10];

static int wins(char mark) {
    for (const char *line = "012345678036147258048246"; *line; line += 3)
        if (board[line[0] - '0'] == mark && board[line[1] - '0'] == mark && board[line[2] - '0'] == mark)
            return 1;
    return 0;
}

static void show(void) {
    for (int i = 0; i < 9; i += 3) printf("[%c][%c][%c]\n", board[i], board[i + 1], board[i + 2]);
}

static char letter(const char *prompt) {
    char word[16];
    printf("%s", prompt);
    if (scanf("%15s", word) != 1) exit(0);
    return word[0];
}

int main(void) {
    srand(getpid());
    do {
        int human = letter("Who goes first, (h)uman or (c)omputer? ") == 'h';
        for (strcpy(board, "         "); strchr(board, ' ') && !wins('X') && !wins('O');) {
            int cell = rand() % 9;
            if (human) {
                show();
                printf("Cell: ");
                if (scanf("%d", &cell) != 1) return 0;
            }
            if (cell < 0 || cell > 8 || board[cell] != ' ') continue;
            board[cell] = human ? 'O' : 'X';
            human = !human;
        }
        show();
        puts(wins('X') ? "X wins" : wins('O') ? "O wins" : "Tie");
    } while (letter("Again (y/n)? ") == 'y');
}

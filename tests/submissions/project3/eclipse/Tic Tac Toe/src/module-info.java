// Model-written sample.
module tictactoe {}

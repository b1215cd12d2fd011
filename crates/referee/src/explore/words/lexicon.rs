//! Every word that the referee knows.

/// Words, parted by spaces. Those that are looked for are in lower case.
#[derive(Clone, Copy)]
pub(crate) struct Words(&'static str);

impl Words {
    pub fn has(self, word: &str) -> bool {
        self.0.split(' ').any(|known| known == word)
    }

    pub fn are_in(self, words: &[String]) -> bool {
        self.first_in(words).is_some()
    }

    pub fn first_in(self, words: &[String]) -> Option<usize> {
        words.iter().position(|word| self.has(word))
    }

    pub fn list(self) -> Vec<String> {
        self.0.split(' ').map(str::to_owned).collect()
    }
}

// What a prompt is about.
pub(crate) const MOVE: Words = Words(
    "move position pos cell square spot slot space box field tile location place where row column \
     col coordinate coordinates coords turn linha coluna fila columna posição posicion posición \
     jogada casilla ligne colonne zeile spalte riga",
);
pub(crate) const ROW: Words = Words("row rows line linha fila ligne zeile riga x");
pub(crate) const COLUMN: Words =
    Words("column columns col cols coluna columna colonne spalte colonna y");
pub(crate) const NAME: Words = Words("name names nickname username nome nombre nom");
pub(crate) const PIECE: Words = Words(
    "character characters symbol symbols piece pieces mark marker token letter sign icon símbolo \
     simbolo ficha carácter caracter caractere symbole zeichen",
);
pub(crate) const FIRST: Words =
    Words("first 1st opening starts begins starter primeiro primero começa empieza commence");
pub(crate) const CHOOSE: Words = Words("be as choose pick select want like player");
pub(crate) const WHO: Words = Words("who which quem quién quien qui wer chi");
pub(crate) const MODE: Words = Words(
    "players mode against vs versus opponent single multiplayer singleplayer jogadores jugadores modo",
);
pub(crate) const SIZE: Words =
    Words("size big dimension dimensions rows tamanho dimensão tamaño dimensión taille größe");
pub(crate) const AMOUNT: Words = Words("many amount quantas quantos cuántas cuántos combien");
pub(crate) const COUNTED: Words = Words("rows columns cols win linhas colunas filas columnas");
pub(crate) const PIECE_NAMES: [Words; 2] = [Words("x cross"), Words("o nought naught circle")];
pub(crate) const PRESS: Words = Words("press hit pressione aperte presiona pulsa appuyez");
pub(crate) const TYPE: Words = Words("type write input choose pick select give number");
pub(crate) const ENTER_KEY: Words = Words("enter return key tecla entrée");
pub(crate) const OR: Words = Words("or ou oder");
pub(crate) const OTHER: Words = Words("other else otherwise");

// What an answer means.
pub(crate) const YES: Words = Words("y yes yeah yep s si sí sim oui j ja true");
pub(crate) const NO: Words = Words("n no nope não nao non nein false");
pub(crate) const AGAIN: Words = Words(
    "again another rematch replay restart continue more keep new novamente novo otra nuevo \
     continuar rejouer nochmal",
);
pub(crate) const PLAY: Words = Words("play playing start begin jogar jugar começar iniciar jouer");
pub(crate) const QUIT: Words = Words(
    "quit exit exits stop leave end done finish close q resign forfeit sair salir encerrar quitter beenden",
);
pub(crate) const ASIDE: Words =
    Words("help rules instructions about credits load settings regras reglas");
pub(crate) const TOTALS: Words =
    Words("score scores scoreboard totals stats statistics pontos placar");
pub(crate) const OTHER_SIZES: Words = Words("4x4 5x5 6x6");
pub(crate) const EASY: Words = Words("easy random beginner fácil facil");
pub(crate) const LEVEL: Words = Words("easy medium normal hard beginner expert impossible");
pub(crate) const COIN: Words =
    Words("heads tails head tail toss coin flip die dice odd even guess");
pub(crate) const RESET: Words = Words("reset clear delete");
pub(crate) const COMPUTER: Words = Words(
    "computer cpu ai bot machine comp pc robot computador computadora ordenador máquina ordinateur",
);
pub(crate) const HUMAN: Words = Words("you human user me player jogador jugador você");
pub(crate) const ALONE: Words = Words("single singleplayer solo one");
pub(crate) const TOGETHER: Words = Words("two friend multiplayer pvp human person");
pub(crate) const ARTICLE: Words = Words("a an the");

// What a result says.
pub(crate) const YOU: Words = Words("you você voce tú tu ganaste vous du");
pub(crate) const MYSELF: Words = Words("i");
pub(crate) const WINS: Words =
    Words("win wins won gana ganó ganado ganaste ganhou venceu gagne gagné gewinnt");
pub(crate) const WINNER: Words =
    Words("winner champion victor victory victorious ganador vencedor ganhador gagnant gewinner");
pub(crate) const LOSES: Words = Words("lose loses lost loose pierde perdeu");
pub(crate) const TIE: Words = Words(
    "tie tied draw drawn stalemate cat cats empate empatado empatou nul unentschieden pareggio",
);
/// What may be said at any end, and so tells no result.
pub(crate) const GAME_OVER: Words =
    Words("game over the is has ended end finished thanks thank you for playing bye goodbye");
pub(crate) const NUMBERS: Words =
    Words("zero one two three four five six once twice thrice ii iii iv vi");
pub(crate) const NOBODY: Words = Words("no nobody none neither noone nadie ninguém");
pub(crate) const NEITHER: Words = Words("neither none nenhum ningún ninguno");
/// What may stand between a name and its result.
pub(crate) const FILLER: Words =
    Words("has have is are was the a our just s ve re ha es é el ( ) [ ] ' \" *");

// What to type where a prompt offers nothing.
pub(crate) const NAMES: [&str; 2] = ["Alpha", "Bravo"];
pub(crate) const PIECES: [&str; 2] = ["X", "O"];
/// These pass for names and for pieces, and are no program's own marks.
pub(crate) const INITIALS: [&str; 2] = ["K", "Z"];
pub(crate) const USUAL_ANSWERS: [&str; 16] = [
    "1",
    "2",
    "3",
    "y",
    "yes",
    "X",
    "O",
    "",
    "Y",
    "x",
    "o",
    "s",
    "n",
    "start",
    "start user user",
    "_________",
];
pub(crate) const USUAL_SIZES: [&str; 4] = ["3", "3x3", "3 3", "3,3"];
/// An answer, and another that the same question is likely to take.
pub(crate) const USUAL_OTHERS: [(&str, &str); 9] = [
    ("1", "2"),
    ("2", "1"),
    ("y", "n"),
    ("yes", "no"),
    ("n", "y"),
    ("no", "yes"),
    ("X", "O"),
    ("start user user", "start user easy"),
    ("start user easy", "start easy user"),
];
pub(crate) const USUAL_YES: [&str; 9] = ["y", "yes", "Y", "Yes", "1", "s", "YES", "true", ""];
pub(crate) const USUAL_NO: [&str; 9] = ["n", "no", "N", "No", "q", "0", "2", "quit", "exit"];
pub(crate) const USUAL_STARTERS: Words = Words("y n yes no Y N h c human computer 1 2 me player");

// Names for cells.
pub(crate) const ROW_NAMES: [[&str; 3]; 4] =
    [["top", "middle", "bottom"], ["top", "mid", "low"], ["T", "M", "B"], ["t", "m", "b"]];
pub(crate) const COLUMN_NAMES: [[&str; 3]; 5] = [
    ["left", "middle", "right"],
    ["L", "M", "R"],
    ["l", "m", "r"],
    ["L", "C", "R"],
    ["left", "center", "right"],
];

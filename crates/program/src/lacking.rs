//! Telling a crash that this machine caused from one that the program did.

use crate::workspace;

/// Words in an error, and what they show to be missing.
const SIGNS: &[(&str, &str)] = &[
    ("no display name", "a display"),
    ("couldn't connect to display", "a display"),
    ("No available video device", "a display"),
    ("java.awt.HeadlessException", "a display"),
    ("java.awt.AWTError", "a display"),
    ("headless environment", "a display"),
    ("libawt", "a display"),
    ("LineUnavailableException", "a sound device"),
    ("No line matching", "a sound device"),
    ("MidiUnavailableException", "a sound device"),
    ("pygame.error", "a display or a sound device"),
    ("has no attribute 'windll'", "Windows (for ctypes.windll)"),
    ("cannot import name 'windll'", "Windows (for ctypes.windll)"),
    ("has no attribute 'WinDLL'", "Windows (for ctypes.WinDLL)"),
    ("has no attribute 'startfile'", "Windows (for os.startfile)"),
    ("Inappropriate ioctl for device", "a real terminal"),
    ("UnsupportedClassVersionError", "a newer Java"),
    ("java.net.SocketException: Permission denied", "a network"),
    ("java.net.UnknownHostException", "a network"),
    ("socket.gaierror", "a network"),
    ("urlopen error", "a network"),
    ("UnicodeDecodeError: 'utf-8'", "another default encoding (for a file that is not UTF-8)"),
];
/// Files of Python's library, and what they need that a contained program is refused.
const REFUSED: [(&str, &str); 2] =
    [("multiprocessing", "shared memory (for multiprocessing)"), ("socket.py", "a network")];
/// What newer Pythons refuse. Each has the last minor version that took it, words in the traceback
/// and in its error, and a name for it.
const REMOVED: [(u32, &str, &str, &str); 9] = [
    (7, "time", "module 'time' has no attribute 'clock'", "time.clock"),
    (8, "gcd", "'fractions'", "fractions.gcd"),
    (9, "collections", "'Iterable'", "collections.Iterable"),
    (10, "random.py", "Population must be a sequence", "random.sample on a set"),
    (10, "shuffle", "shuffle() takes 2 positional arguments but 3", "shuffle's second argument"),
    (10, "asyncio", "has no attribute 'coroutine'", "asyncio.coroutine"),
    (
        11,
        "random.py",
        "'float' object cannot be interpreted as an",
        "a float given to randint or randrange",
    ),
    (9, "factorial(", "'float' object cannot be interpreted as an", "math.factorial of a float"),
    (
        13,
        "get_event_loop",
        "no current event loop in thread 'MainThread'",
        "asyncio.get_event_loop outside a loop",
    ),
];
/// Names in Python's library, by the minor version that brought them.
const NEWER_NAMES: [(u32, &str); 8] = [
    (7, "isascii nullcontext"),
    (8, "Literal Final Protocol TypedDict cached_property prod comb dist isqrt fmean"),
    (9, "removeprefix removesuffix cache lcm randbytes Annotated"),
    (10, "pairwise bit_count TypeAlias TypeGuard ParamSpec KW_ONLY"),
    (11, "Self Never LiteralString NotRequired Required assert_never StrEnum UTC cbrt"),
    (12, "override batched sumprod binomialvariate"),
    (13, "ReadOnly TypeIs deprecated"),
    (14, "Placeholder"),
];
const GENERIC_TYPES: [&str; 4] = ["list[", "dict[", "tuple[", "set["];
/// How many lines at the end of the output may belong to its error.
const ERROR_LINES: usize = 60;

/// `python` is the minor version of the Python 3 that printed it, if that is known.
pub(crate) fn in_output(output: &str, python: Option<u32>) -> Option<String> {
    let output = tictactoe_common::text::without_escapes(output);
    let mut lines: Vec<&str> =
        output.lines().rev().filter(|line| !line.trim().is_empty()).take(ERROR_LINES).collect();
    // Python prints the error that ended it last. Java prints it first, and then its causes.
    if let Some(at) = lines.iter().position(|line| line.contains("Exception in thread \"")) {
        lines.truncate(at + 1);
        return lines.iter().find_map(|line| by_sign(line).or_else(|| in_java(line)));
    }
    let error = lines.first()?;
    let code = lines.iter().skip(1).take_while(|line| !line.starts_with("  File ")).last();
    let traceback: Vec<&str> =
        lines.iter().copied().take_while(|line| !line.contains("Traceback (most")).collect();
    let in_traceback = |words: &str| traceback.iter().any(|line| line.contains(words));

    if let Some(what) = by_sign(error).or_else(|| library(error)).or_else(|| windows_path(error)) {
        return Some(what);
    }
    if error.starts_with("PermissionError")
        && let Some((_, what)) = REFUSED.iter().find(|(file, _)| in_traceback(file))
    {
        return Some((*what).into());
    }
    let ours = python?;
    if let Some((needed, what)) = newer_python(error, code.map_or("", |code| code.trim()))
        && ours < needed
    {
        return Some(format!("Python 3.{needed} or newer (for {what})"));
    }
    let (last, .., what) = REMOVED.iter().find(|(last, place, words, _)| {
        ours > *last && in_traceback(place) && error.contains(words)
    })?;
    Some(format!("Python 3.{last} or older (for {what})"))
}

/// A missing file with a backslash in its path, such as one in the student's own folders.
fn windows_path(error: &str) -> Option<String> {
    let path = between(error, "No such file or directory: '", "'")
        .or(between(error, "FileNotFoundException: ", " (No such file"))
        .or(error.split_once("NoSuchFileException: ").map(|(_, path)| path))?;
    let has_a_drive = path.get(1..3) == Some(":/");
    (has_a_drive || path.contains('\\')).then(|| format!("the file {}", path.replace(r"\\", r"\")))
}

fn by_sign(line: &str) -> Option<String> {
    let found = SIGNS.iter().find(|(sign, _)| line.contains(sign)).map(|&(_, what)| what);
    found.or(workspace::tells_of_a_full_disk(line).then_some("free disk space")).map(str::to_owned)
}

fn in_java(line: &str) -> Option<String> {
    let class =
        || Some(format!("the Java class {}", line.split_once("ClassNotFoundException: ")?.1));
    let program = || Some(format!("the program {}", between(line, "Cannot run program \"", "\"")?));
    class().or_else(program).or_else(|| windows_path(line))
}

fn library(error: &str) -> Option<String> {
    let module = between(error, "ModuleNotFoundError: No module named '", "'").map(|name| {
        format!("the Python module {}", if name == "_tkinter" { "tkinter" } else { name })
    });
    let shared = || {
        let (before, _) = error.split_once(": cannot open shared object file")?;
        Some(format!("the library {}", before.rsplit(' ').next()?))
    };
    module.or_else(shared)
}

/// `code` is the line that raised `error`.
fn newer_python<'a>(error: &'a str, code: &str) -> Option<(u32, &'a str)> {
    let name =
        between(error, "has no attribute '", "'").or(between(error, "cannot import name '", "'"));
    let dated =
        |name| NEWER_NAMES.iter().find(|(_, names)| names.split(' ').any(|listed| listed == name));
    if let Some(name) = name
        && !error.contains("'NoneType'")
    {
        return Some((dated(name)?.0, name));
    }
    let is_annotated = |name: &str| {
        let is_a_heading = code.starts_with("def ")
            && (code.contains(&format!(": {name}"))
                || code.split_once("->").is_some_and(|(_, result)| result.contains(name)));
        is_a_heading && name.starts_with(char::is_uppercase)
    };
    if error.contains("'type' object is not subscriptable")
        && GENERIC_TYPES.iter().any(|generic| code.contains(generic))
    {
        Some((9, "types such as list[int]"))
    } else if error.contains("unsupported operand type(s) for |: 'dict' and 'dict'") {
        Some((9, "| between dictionaries"))
    } else if between(error, "unsupported operand type(s) for |: '", "'")
        .is_some_and(|operand| operand == "type" || operand.ends_with("Alias"))
    {
        Some((10, "types such as int | None"))
    } else if error.contains("zip() takes no keyword arguments") {
        Some((10, "zip(strict=...)"))
    } else if between(error, "NameError: name '", "'").is_some_and(is_annotated) {
        Some((14, "an annotation that names a class before it is defined"))
    } else {
        None
    }
}

pub(crate) fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "x.removeprefix('a')",
        "AttributeError: 'str' object has no attribute 'removeprefix'",
        8,
        Some("Python 3.9")
    )]
    #[case(
        "x.removeprefix('a')",
        "AttributeError: 'list' object has no attribute 'removeprefix'",
        9,
        None
    )]
    #[case(
        "from typing import Self",
        "ImportError: cannot import name 'Self' from 'typing'",
        10,
        Some("Python 3.11")
    )]
    #[case(
        "def f(x: list[int]):",
        "TypeError: 'type' object is not subscriptable",
        8,
        Some("Python 3.9")
    )]
    #[case("int[x]", "TypeError: 'type' object is not subscriptable", 8, None)]
    #[case(
        "def f(x: int | None):",
        "TypeError: unsupported operand type(s) for |: 'type' and 'NoneType'",
        9,
        Some("Python 3.10")
    )]
    #[case(
        "def copy(self) -> Board:",
        "NameError: name 'Board' is not defined",
        13,
        Some("Python 3.14")
    )]
    #[case("x = Board()", "NameError: name 'Board' is not defined", 13, None)]
    #[case("Tk()", "_tkinter.TclError: no display name and no $DISPLAY", 11, Some("a display"))]
    fn only_what_this_machine_lacks_is_named(
        #[case] code: &str,
        #[case] error: &str,
        #[case] python: u32,
        #[case] start: Option<&str>,
    ) {
        let output = format!("Traceback:\n  File \"a.py\", line 1\n    {code}\n    ^^^\n{error}\n");
        let found = in_output(&output, Some(python));
        assert_eq!(found.as_deref().and_then(|what| what.split(" or newer").next()), start);
    }

    #[rstest]
    #[case("random.py", "Population must be a sequence.", 11, Some("Python 3.10 or older"))]
    #[case("random.py", "Population must be a sequence or set.", 10, None)]
    #[case(
        "random.py",
        "'float' object cannot be interpreted as an integer",
        14,
        Some("Python 3.11 or older")
    )]
    #[case("game.py", "'float' object cannot be interpreted as an integer", 14, None)]
    fn what_python_has_dropped_is_named(
        #[case] file: &str,
        #[case] error: &str,
        #[case] python: u32,
        #[case] start: Option<&str>,
    ) {
        let output = format!("Traceback:\n  File \"{file}\", line 1\nTypeError: {error}\n");
        let found = in_output(&output, Some(python));
        assert_eq!(found.as_deref().and_then(|what| what.split(" (for").next()), start);
    }

    #[test]
    fn an_error_that_was_survived_explains_nothing() {
        let python = "ModuleNotFoundError: No module named 'winsound'\nIndexError: out of range\n";
        let java = "java.awt.HeadlessException\nException in thread \"main\" java.lang.Error\n";
        assert_eq!([python, java].map(|output| in_output(output, Some(11))), [None, None]);
    }
}

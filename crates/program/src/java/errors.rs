//! Telling a Java program that is wrong from one that this machine's JDK cannot build.

use tree_sitter::Node;

use super::class_file::ClassFile;
use crate::BuildError;
use crate::lacking::between;
use crate::source::{JavaClass, Project, SourceFile, children};

/// The first Java that takes any `main` method, in a class or not.
const ANY_MAIN: u16 = 25;
const STATIC: u16 = 0x0008;
const PUBLIC_STATIC: u16 = 0x0009;
const LISTS: &str = "List ArrayList Vector Stack";
/// Methods of the JDK: the version that brought them, their classes, and their names.
const NEWER_METHODS: [(u16, &str, &str); 15] = [
    (9, "List Set Map", "of ofEntries entry"),
    (10, "List Set Map", "copyOf"),
    (10, "Optional OptionalInt", "orElseThrow"),
    (11, "String", "repeat strip stripLeading stripTrailing isBlank lines"),
    (11, "Files Path", "readString writeString of"),
    (11, "Optional OptionalInt", "isEmpty"),
    (12, "String", "indent transform"),
    (15, "String", "formatted stripIndent"),
    (15, "StringBuilder", "isEmpty"),
    (16, "Stream", "toList"),
    (21, LISTS, "getFirst getLast addFirst addLast removeFirst removeLast reversed"),
    (21, "LinkedList Deque ArrayDeque LinkedHashSet TreeSet", "reversed"),
    (21, "LinkedHashSet TreeSet", "getFirst getLast removeFirst removeLast"),
    (21, "Math", "clamp"),
    (21, "StringBuilder StringBuffer", "repeat"),
];
/// Other things that an error may name, and the version that brought them.
const NEWER_WORDS: [(u16, &str); 9] = [
    (10, "class var\n"),
    (11, "java.net.http"),
    (17, "java.util.random "),
    (17, "Random.nextInt(int)"),
    (19, "Duration cannot be converted to long"),
    (19, "sleep(Duration)"),
    (21, "class Sequenced"),
    (25, "variable IO\n"),
    (25, "class IO\n"),
];
/// Classes that courses hand out, which are used without an import.
const COURSE_CLASSES: [&str; 8] =
    ["StdIn", "StdOut", "StdDraw", "StdRandom", "StdAudio", "TextIO", "Keyboard", "SavitchIn"];

/// `errors` are those of `javac` in Java `version`.
pub(super) fn explain(project: &Project, errors: &str, version: u16) -> BuildError {
    let needs = project.files.iter().flat_map(newer_syntax).chain(newer_names(errors));
    if let Some((needed, what)) = needs.filter(|&(needed, _)| needed > version).max() {
        newer_java(needed, &what, errors)
    } else if errors.contains("preview feature")
        || errors.contains("preview API")
        || errors.contains("not supported in -source")
        || errors.contains("class file has wrong version")
    {
        BuildError::needs(&format!("a Java newer than {version}"), errors)
    } else if let Some(library) = missing_library(errors) {
        BuildError::needs(&format!("the Java library {library}"), errors)
    } else if errors.contains(".java:") {
        BuildError::Broken(errors.into())
    } else {
        BuildError::Unclear(
            "javac failed without naming a line of the program".into(),
            errors.into(),
        )
    }
}

/// The class to start, if the JDK that compiled it would start it.
pub(super) fn main_class(project: &Project, classes: &[ClassFile]) -> Result<String, BuildError> {
    let no_main = || BuildError::Unclear("no main method was found in it".into(), String::new());
    let name = project.main_class.as_ref().ok_or_else(no_main)?.replace('.', "/");
    let class = find_class(classes, &name).ok_or_else(no_main)?;
    let main = |descriptor| {
        class.methods.iter().find(|method| {
            class.text(method.name) == "main" && class.text(method.descriptor) == descriptor
        })
    };
    let usual = main("([Ljava/lang/String;)V");
    let method = usual.or(main("()V")).ok_or_else(no_main)?;
    if class.java_version() < ANY_MAIN
        && usual.is_none_or(|usual| usual.flags & PUBLIC_STATIC != PUBLIC_STATIC)
    {
        let what = "a main that is not public static void main(String[] args)";
        return Err(newer_java(ANY_MAIN, what, ""));
    }
    let started =
        if method.flags & STATIC == 0 { instance_class(project, classes, class) } else { class };
    Ok(started.name().replace('/', "."))
}

/// The class whose object runs an instance `main`: the one that the file is named after if it
/// inherits the method, or else the first that has it and is not abstract.
fn instance_class<'a>(
    project: &Project,
    classes: &'a [ClassFile],
    declaring: &'a ClassFile,
) -> &'a ClassFile {
    let has_the_method = |class: &&ClassFile| inherits(classes, class, declaring.name());
    let chief = JavaClass::of(project.entry()).path.with_extension("");
    let chief = find_class(classes, &chief.to_string_lossy());
    let mut candidates = chief.into_iter().chain([declaring]).chain(classes).filter(has_the_method);
    candidates.find(|class| !class.is_abstract()).unwrap_or(declaring)
}

fn inherits(classes: &[ClassFile], class: &ClassFile, ancestor: &str) -> bool {
    let mut parents = class.interfaces().chain([class.parent()]);
    class.name() == ancestor
        || parents.any(|name| {
            find_class(classes, name).is_some_and(|parent| inherits(classes, parent, ancestor))
        })
}

fn find_class<'a>(classes: &'a [ClassFile], name: &str) -> Option<&'a ClassFile> {
    classes.iter().find(|class| class.name() == name)
}

fn newer_java(version: u16, what: &str, errors: &str) -> BuildError {
    BuildError::needs(&format!("Java {version} or newer (for {what})"), errors)
}

fn newer_names(errors: &str) -> Vec<(u16, String)> {
    let lines: Vec<&str> = errors.lines().collect();
    let method = |pair: &[&str]| {
        let name = between(pair[0], "symbol:   method ", "(")?;
        let class =
            pair[1].split_once("location: ")?.1.split('<').next()?.rsplit([' ', '.']).next()?;
        let has = |words: &str, word| words.split(' ').any(|listed| listed == word);
        let found = NEWER_METHODS
            .iter()
            .find(|(_, classes, names)| has(classes, class) && has(names, name))?;
        Some((found.0, format!("{class}.{name}")))
    };
    let words = NEWER_WORDS
        .iter()
        .filter(|(_, word)| errors.contains(word))
        .map(|&(version, word)| (version, format!("what the compiler calls \"{}\"", word.trim())));
    lines.windows(2).filter_map(method).chain(words).collect()
}

fn newer_syntax(file: &SourceFile) -> Vec<(u16, String)> {
    let has = |kind: &str, test: &dyn Fn(Node) -> bool| {
        file.parses() && file.find(&[kind]).into_iter().any(test)
    };
    let any = |kind: &str| has(kind, &|_| true);
    let holds_main = |node: Node| {
        children(node).into_iter().any(|child| {
            child.kind() == "method_declaration" && file.field(child, "name") == "main"
        })
    };
    let found = [
        (25, "import module", file.text.lines().any(|line| line.starts_with("import module "))),
        (25, "a main method outside any class", has("program", &holds_main)),
        (22, "variables named _", any("underscore_pattern")),
        (21, "patterns in a switch", any("type_pattern") || any("record_pattern")),
        (17, "sealed classes", any("permits")),
        (16, "records", any("record_declaration")),
        (
            16,
            "patterns after instanceof",
            has("instanceof_expression", &|node| !file.field(node, "name").is_empty()),
        ),
        (
            15,
            "text blocks",
            has("string_literal", &|node| file.text_of(node).starts_with("\"\"\"")),
        ),
        (14, "switch expressions", any("switch_rule") || any("yield_statement")),
        (
            14,
            "several values after case",
            has("switch_label", &|node| node.named_child_count() > 1),
        ),
    ];
    found
        .into_iter()
        .filter(|&(.., is_there)| is_there)
        .map(|(version, syntax, _)| (version, syntax.into()))
        .collect()
}

/// `system.out` and `import java.utl.*` give the same error, but are slips.
fn missing_library(errors: &str) -> Option<&str> {
    let lines: Vec<&str> = errors.lines().collect();
    let imported = lines.windows(2).find_map(|pair| {
        let package = between(pair[0], "error: package ", " does not exist")?;
        let is_a_slip = ["java", "util", "lang", "io"].iter().any(|known| {
            package.split('.').next().is_some_and(|first| first.eq_ignore_ascii_case(known))
        });
        (pair[1].trim_start().starts_with("import ") && !is_a_slip).then_some(package)
    });
    imported.or_else(|| {
        COURSE_CLASSES.into_iter().find(|class| errors.contains(&format!("variable {class}\n")))
    })
}

//! Points a compiled program's calls for chance, pauses, commands and its exit at the launcher.
//!
//! The compiler has resolved every name by then, so it does not matter how a call was written,
//! and the errors and stack traces that a student sees are those of their own source.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::class_file::{ClassFile, Constant, INVOKE_STATIC, INVOKE_VIRTUAL, NEW, short_at};
use super::launcher::PACKAGE;
use crate::recipe::Mode;

/// Classes that are replaced wherever they are named.
const REPLACED: [(&str, &str); 4] = [
    ("java/io/Console", "Console"),
    ("java/lang/IO", "IO"),
    ("java/util/SplittableRandom", "Dice$Ranged"),
    ("java/util/concurrent/ThreadLocalRandom", "Dice$Ranged"),
];
/// Classes in whose place a subclass is constructed.
const SUBCLASSED: [(&str, &str); 2] =
    [("java/util/Random", "Dice"), ("java/security/SecureRandom", "Dice$Secure")];
/// Methods that go to the one of the same name in `Calls`: class, name and start of the descriptor.
const STATIC: [[&str; 3]; 10] = [
    ["java/lang/System", "exit", ""],
    ["java/lang/System", "console", ""],
    ["java/lang/System", "currentTimeMillis", ""],
    ["java/lang/System", "nanoTime", ""],
    ["java/lang/Math", "random", ""],
    ["java/lang/Thread", "sleep", ""],
    ["java/util/Collections", "shuffle", "(Ljava/util/List;)"],
    ["java/util/concurrent/locks/LockSupport", "parkNanos", "(J)"],
    ["java/util/random/RandomGenerator", "getDefault", ""],
    ["java/security/SecureRandom", "getInstanceStrong", ""],
];
/// The same for methods of an object, which becomes the first argument.
const OF_AN_OBJECT: [[&str; 3]; 7] = [
    ["java/lang/Object", "wait", "(J)"],
    ["java/lang/ProcessBuilder", "start", ""],
    ["java/lang/Runtime", "exec", "(Ljava/lang/String;)"],
    ["java/lang/Runtime", "exec", "([Ljava/lang/String;)"],
    ["java/lang/Runtime", "exit", ""],
    ["java/lang/Runtime", "halt", ""],
    ["java/util/concurrent/TimeUnit", "sleep", ""],
];
/// What changes the JVM beyond one run: the start of a class's name, and of a member's.
const LASTING: [(&str, &str); 10] = [
    ("java/io/FileDescriptor", ""),
    ("java/lang/Runtime", "addShutdownHook"),
    ("java/lang/Runtime", "exec"),
    ("java/lang/System", "setSecurityManager"),
    ("java/lang/Thread", "startVirtualThread"),
    ("java/lang/Thread", "ofVirtual"),
    ("java/", "setDefault"),
    ("java/util/logging/", ""),
    ("java/util/prefs/", ""),
    ("javax/", ""),
];
/// Where a class file's body names the superclass.
const PARENT_OFFSET: usize = 4;
const METHOD: u8 = 10;
const STATIC_HANDLE: u8 = 6;

/// The name and new contents of each class.
pub(super) fn all(classes: &[ClassFile]) -> Result<Vec<(&str, Vec<u8>)>> {
    let own = OwnClasses::of(classes);
    let bytes = classes.iter().map(|class| Some((class.name(), redirected(class, &own).bytes()?)));
    bytes.collect::<Option<_>>().context("a class is too large to be run")
}

pub(super) fn best_mode(classes: &[ClassFile]) -> Mode {
    let own = OwnClasses::of(classes);
    let used: Vec<[&str; 3]> = classes
        .iter()
        .flat_map(|class| class.pool.iter().filter_map(|constant| class.member(constant)))
        .collect();
    let names_a_device = |constant: &Constant| matches!(constant, Constant::Text(text) if text == b"/dev/stdin" || text.ends_with(b"/dev/tty"));
    let lasts = |member @ [class, name, _]: [&str; 3]| {
        // A library's classes are loaded once, and are not redirected.
        let is_a_library =
            !class.starts_with("java/") && !class.starts_with('[') && !own.0.contains_key(class);
        let is_listed = LASTING
            .iter()
            .any(|(owner, start)| class.starts_with(owner) && name.starts_with(start));
        is_a_library || is_listed && !is_among(&OF_AN_OBJECT, member)
    };
    if used.iter().any(|member| member[..2] == ["java/io/FileDescriptor", "in"])
        || classes.iter().flat_map(|class| &class.pool).any(names_a_device)
    {
        Mode::Terminal
    } else if used.into_iter().any(lasts) {
        Mode::Cold
    } else {
        Mode::Warm
    }
}

/// The program's classes, by name.
struct OwnClasses<'a>(HashMap<&'a str, &'a ClassFile>);

impl<'a> OwnClasses<'a> {
    fn of(classes: &'a [ClassFile]) -> Self {
        Self(classes.iter().map(|class| (class.name(), class)).collect())
    }

    /// A call of `sleep` in a subclass of `Thread` names the subclass.
    fn resolve(&self, [mut owner, name, descriptor]: [&'a str; 3]) -> [&'a str; 3] {
        while let Some(class) = self.0.get(owner)
            && !class.methods.iter().any(|method| {
                class.text(method.name) == name && class.text(method.descriptor) == descriptor
            })
        {
            owner = class.parent();
        }
        [owner, name, descriptor]
    }
}

fn redirected<'a>(original: &'a ClassFile, own: &OwnClasses<'a>) -> ClassFile {
    let (mut class, mut made_static) = (original.clone(), Vec::new());
    for (index, constant) in (0..=u16::MAX).zip(&original.pool) {
        let Some(member @ [owner, name, descriptor]) =
            original.member(constant).map(|member| own.resolve(member))
        else {
            continue;
        };
        let (stand_in, descriptor) = if is_among(&STATIC, member) {
            ("Calls", descriptor.replace("random/RandomGenerator", "Random"))
        } else if is_among(&OF_AN_OBJECT, member) {
            made_static.push(index);
            ("Calls", format!("(L{owner};{}", &descriptor[1..]))
        } else if name == "<init>"
            && let Some(subclass) = subclass_for(owner)
        {
            (subclass, descriptor.to_owned())
        } else {
            continue;
        };
        let [name, descriptor] =
            [name, &descriptor].map(|text| class.add(Constant::Text(text.into())));
        let what = class.add(Constant::NameAndType(name, descriptor));
        class.pool[usize::from(index)] =
            Constant::Member(METHOD, add_class(&mut class, stand_in), what);
    }
    for at in original.instructions() {
        match original.body[at] {
            NEW => construct_a_subclass(&mut class, at + 1),
            INVOKE_VIRTUAL if made_static.contains(&short_at(&original.body, at + 1)) => {
                class.body[at] = INVOKE_STATIC
            }
            _ => {}
        }
    }
    construct_a_subclass(&mut class, PARENT_OFFSET);
    for constant in &mut class.pool {
        match constant {
            Constant::Handle(kind, member) if made_static.contains(member) => *kind = STATIC_HANDLE,
            Constant::Text(text) => replace_classes(text),
            _ => {}
        }
    }
    class
}

/// `at` is where the body holds the index of a class.
fn construct_a_subclass(class: &mut ClassFile, at: usize) {
    if let Some(subclass) = subclass_for(class.text(short_at(&class.body, at))) {
        let index = add_class(class, subclass);
        class.body[at..at + 2].copy_from_slice(&index.to_be_bytes());
    }
}

fn replace_classes(bytes: &mut Vec<u8>) {
    for (old, new) in REPLACED {
        if let Some(text) = str::from_utf8(bytes).ok().filter(|text| text.contains(old)) {
            let new = format!("{PACKAGE}/{new}");
            *bytes = if text == old {
                new
            } else {
                text.replace(&format!("L{old};"), &format!("L{new};"))
            }
            .into();
        }
    }
}

fn add_class(class: &mut ClassFile, name: &str) -> u16 {
    let name = class.add(Constant::Text(format!("{PACKAGE}/{name}").into()));
    class.add(Constant::Class(name))
}

fn subclass_for(class: &str) -> Option<&'static str> {
    SUBCLASSED.iter().find(|(parent, _)| *parent == class).map(|(_, subclass)| *subclass)
}

fn is_among(methods: &[[&str; 3]], [class, name, descriptor]: [&str; 3]) -> bool {
    methods.iter().any(|listed| listed[..2] == [class, name] && descriptor.starts_with(listed[2]))
}

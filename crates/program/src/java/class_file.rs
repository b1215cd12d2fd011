//! As much of a class file as it takes to redirect calls (chapter 4 of the JVM specification).

use std::ops::Range;

pub(super) const NEW: u8 = 187;
pub(super) const INVOKE_VIRTUAL: u8 = 182;
pub(super) const INVOKE_STATIC: u8 = 184;
const ABSTRACT: u16 = 0x0400;
/// A class file's major version is that of its Java plus this.
const VERSION_OFFSET: u16 = 44;

#[derive(Clone)]
pub(super) struct ClassFile {
    header: Vec<u8>,
    /// Indexed as the class file does it, from 1.
    pub pool: Vec<Constant>,
    /// All that follows the pool.
    pub body: Vec<u8>,
    pub methods: Vec<Method>,
}

#[derive(Clone)]
pub(super) enum Constant {
    Text(Vec<u8>),
    Class(u16),
    /// A field or method: its tag, its class, and its name and type.
    Member(u8, u16, u16),
    NameAndType(u16, u16),
    /// How it calls, and what.
    Handle(u8, u16),
    Other(Vec<u8>),
}

#[derive(Clone)]
pub(super) struct Method {
    pub flags: u16,
    pub name: u16,
    pub descriptor: u16,
    /// Its instructions, in the body.
    code: Range<usize>,
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl ClassFile {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader { bytes, at: 0 };
        let (header, count) = (reader.take(8)?.to_vec(), reader.short()?);
        let mut pool = vec![Constant::Other(Vec::new())];
        while pool.len() < count.into() {
            let takes_two_places = matches!(bytes.get(reader.at)?, 5 | 6);
            pool.push(reader.constant()?);
            if takes_two_places {
                pool.push(Constant::Other(Vec::new()));
            }
        }
        let mut class =
            Self { header, pool, body: bytes[reader.at..].to_vec(), methods: Vec::new() };
        let mut reader = Reader { bytes: &bytes[reader.at..], at: 6 };
        let interfaces = usize::from(reader.short()?);
        reader.take(interfaces * 2)?;
        let _fields = reader.members(&class)?;
        class.methods = reader.members(&class)?;
        Some(class)
    }

    pub fn bytes(&self) -> Option<Vec<u8>> {
        let short = |value: usize| Some(u16::try_from(value).ok()?.to_be_bytes());
        let mut bytes = [&self.header[..], &short(self.pool.len())?].concat();
        for constant in &self.pool {
            bytes.extend(match constant {
                Constant::Text(text) => [&[1], &short(text.len())?[..], text].concat(),
                Constant::Class(name) => [&[7], &name.to_be_bytes()[..]].concat(),
                Constant::Member(tag, a, b) => {
                    [&[*tag], &a.to_be_bytes()[..], &b.to_be_bytes()].concat()
                }
                Constant::NameAndType(a, b) => {
                    [&[12], &a.to_be_bytes()[..], &b.to_be_bytes()].concat()
                }
                Constant::Handle(kind, member) => {
                    [&[15, *kind], &member.to_be_bytes()[..]].concat()
                }
                Constant::Other(whole) => whole.clone(),
            });
        }
        Some([bytes, self.body.clone()].concat())
    }

    pub fn java_version(&self) -> u16 {
        short_at(&self.header, 6).saturating_sub(VERSION_OFFSET)
    }

    /// An interface is abstract too.
    pub fn is_abstract(&self) -> bool {
        short_at(&self.body, 0) & ABSTRACT != 0
    }

    pub fn name(&self) -> &str {
        self.text(short_at(&self.body, 2))
    }

    pub fn parent(&self) -> &str {
        self.text(short_at(&self.body, 4))
    }

    pub fn interfaces(&self) -> impl Iterator<Item = &str> {
        let count = usize::from(short_at(&self.body, 6));
        (0..count).map(|index| self.text(short_at(&self.body, 8 + 2 * index)))
    }

    /// A text, or the name of a class. Empty for anything else.
    pub fn text(&self, index: u16) -> &str {
        match self.pool.get(usize::from(index)) {
            Some(Constant::Text(text)) => str::from_utf8(text).unwrap_or_default(),
            Some(&Constant::Class(name)) => self.text(name),
            _ => "",
        }
    }

    /// The class, name and descriptor of a field or method that is used.
    pub fn member(&self, constant: &Constant) -> Option<[&str; 3]> {
        let &Constant::Member(_, class, what) = constant else { return None };
        let &Constant::NameAndType(name, descriptor) = self.pool.get(usize::from(what))? else {
            return None;
        };
        Some([class, name, descriptor].map(|index| self.text(index)))
    }

    /// Returns its index. If the pool overflows, [`Self::bytes`] fails.
    pub fn add(&mut self, constant: Constant) -> u16 {
        self.pool.push(constant);
        u16::try_from(self.pool.len() - 1).unwrap_or_default()
    }

    /// Where in the body each instruction begins.
    pub fn instructions(&self) -> Vec<usize> {
        let of_method = |Method { code, .. }: &Method| {
            let (code, start) = (&self.body[code.clone()], code.start);
            let next = move |&at: &usize| Some(at + instruction_length(code, at)?);
            std::iter::successors(Some(0), next)
                .take_while(move |&at| at < code.len())
                .map(move |at| start + at)
        };
        self.methods.iter().flat_map(of_method).collect()
    }
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.at += length;
        self.bytes.get(self.at - length..self.at)
    }

    fn short(&mut self) -> Option<u16> {
        Some(short_at(self.take(2)?, 0))
    }

    fn int(&mut self) -> Option<i32> {
        Some(i32::from_be_bytes(self.take(4)?.try_into().ok()?))
    }

    fn length(&mut self) -> Option<usize> {
        self.int()?.try_into().ok()
    }

    fn constant(&mut self) -> Option<Constant> {
        let tag = self.take(1)?[0];
        let length = match tag {
            1 => {
                let length = self.short()?.into();
                return Some(Constant::Text(self.take(length)?.to_vec()));
            }
            7 => return Some(Constant::Class(self.short()?)),
            9..=11 => return Some(Constant::Member(tag, self.short()?, self.short()?)),
            12 => return Some(Constant::NameAndType(self.short()?, self.short()?)),
            15 => return Some(Constant::Handle(self.take(1)?[0], self.short()?)),
            8 | 16 | 19 | 20 => 2,
            3 | 4 | 17 | 18 => 4,
            5 | 6 => 8,
            _ => return None,
        };
        Some(Constant::Other([&[tag], self.take(length)?].concat()))
    }

    /// Fields are laid out as methods are.
    fn members(&mut self, class: &ClassFile) -> Option<Vec<Method>> {
        let count = self.short()?;
        let member = |_| {
            let (flags, name, descriptor) = (self.short()?, self.short()?, self.short()?);
            let mut code = 0..0;
            for _ in 0..self.short()? {
                let (attribute, length) = (self.short()?, self.length()?);
                if class.text(attribute) == "Code" {
                    code = self.at + 8
                        ..self.at + 8 + Reader { bytes: self.bytes, at: self.at + 4 }.length()?;
                }
                self.take(length)?;
            }
            Some(Method { flags, name, descriptor, code })
        };
        (0..count).map(member).collect()
    }
}

pub(super) fn short_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_be_bytes([bytes[at], bytes[at + 1]])
}

fn instruction_length(code: &[u8], at: usize) -> Option<usize> {
    const TABLE_SWITCH: u8 = 170;
    const LOOKUP_SWITCH: u8 = 171;
    const WIDE: u8 = 196;
    const INCREMENT: u8 = 132;
    // A switch is padded to a multiple of four, and then has its default.
    let mut cases = Reader { bytes: code, at: (at + 1).next_multiple_of(4) + 4 };
    Some(match *code.get(at)? {
        16 | 18 | 21..=25 | 54..=58 | 169 | 188 => 2,
        17 | 19 | 20 | INCREMENT | 153..=168 | 178..=184 | NEW | 189 | 192 | 193 | 198 | 199 => 3,
        197 => 4,
        185 | 186 | 200 | 201 => 5,
        WIDE if code.get(at + 1) == Some(&INCREMENT) => 6,
        WIDE => 4,
        TABLE_SWITCH => {
            let (low, high) = (cases.int()?, cases.int()?);
            cases.at - at + 4 * (usize::try_from(high.abs_diff(low)).ok()? + 1)
        }
        LOOKUP_SWITCH => 8 * cases.length()? + cases.at - at,
        _ => 1,
    })
}

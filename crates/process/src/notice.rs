//! What the grader and a launcher say to each other, among the program's own input and output.
//!
//! Each message is a line that begins with a byte which is in no UTF-8 text. Sharing the program's
//! pipes keeps a notice in order with the output before it, and works on every system.
//!
//! A launcher describes each site in the source once, and then refers to it by a number. The number
//! 0 is never described, and stands for a site that is not known.

use tictactoe_common::site::Frame;

const SIGN: u8 = 0xff;
const NOTICE: &[u8] = b"\xffgrader ";
/// A pipe keeps a write of this size in one piece.
const LONGEST_NOTICE: usize = 4096;

/// From a launcher.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    /// `site N`, and after tabs the file, line and function of each frame, the innermost first.
    Site(u32, Vec<Frame>),
    /// `printing N`: the output that follows comes from this site.
    Printing(u32),
    /// `waiting N`: the program has printed all that it will until it gets a line.
    Waiting(u32),
    /// `running N`: an answer takes long, and the program is at this site just now.
    Running(u32),
    /// `crashed N`: an error that nothing caught was raised at this site.
    Crashed(u32),
    /// `sleeping`: the program has begun a pause that is too long to skip.
    Sleeping,
    /// `untold`: the program has started another process, which will not say when it waits.
    Untold,
    /// `ended CODE`: a warm run is over, with this exit code or negated signal.
    Ended(i32),
}

/// What the grader tells a [`Launcher`](crate::Launcher) to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Print Python's version, and end with 1 if some file does not compile.
    Check,
    /// Run the program with this seed.
    Start(u64),
    /// Like `Start`, with the main method of this class of the Java launcher.
    StartEntry(u64, &'static str),
    /// In place of a line: the end of input.
    EndInput,
    /// In place of a line: end the run, and let nothing more of the program happen.
    Drop,
}

impl Order {
    pub(crate) fn line(self) -> Vec<u8> {
        let words = match self {
            Self::Check => "check".to_owned(),
            Self::Start(seed) => format!("start {seed}"),
            Self::StartEntry(seed, class) => format!("start {seed} {class}"),
            Self::EndInput => "end".to_owned(),
            Self::Drop => "drop".to_owned(),
        };
        [&[SIGN], words.as_bytes(), b"\n"].concat()
    }
}

impl Notice {
    fn parse(line: &[u8]) -> Option<Self> {
        let line = str::from_utf8(line.strip_prefix(NOTICE)?).ok()?;
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word {
            "printing" => rest.parse().ok().map(Self::Printing),
            "waiting" => rest.parse().ok().map(Self::Waiting),
            "running" => rest.parse().ok().map(Self::Running),
            "crashed" => rest.parse().ok().map(Self::Crashed),
            "ended" => rest.parse().ok().map(Self::Ended),
            "sleeping" => Some(Self::Sleeping),
            "untold" => Some(Self::Untold),
            "site" => Self::parse_site(rest),
            _ => None,
        }
    }

    fn parse_site(text: &str) -> Option<Self> {
        let mut fields = text.split('\t');
        let number = fields.next()?.parse().ok()?;
        let mut frames = Vec::new();
        while let Some(file) = fields.next() {
            let line = fields.next()?.parse().ok()?;
            frames.push(Frame { file: file.into(), line, function: fields.next()?.into() });
        }
        Some(Self::Site(number, frames))
    }
}

/// Moves the program's own output from `unsorted` to `output`, and returns each notice with the
/// length that `output` had when it came. What may be the beginning of a notice stays behind.
pub(crate) fn separate(unsorted: &mut Vec<u8>, output: &mut Vec<u8>) -> Vec<(usize, Notice)> {
    let mut notices = Vec::new();
    let mut rest = &unsorted[..];
    loop {
        let plain = rest.iter().position(|&byte| byte == SIGN).unwrap_or(rest.len());
        output.extend_from_slice(&rest[..plain]);
        rest = &rest[plain..];
        if NOTICE.starts_with(rest) {
            break;
        }
        if rest.starts_with(NOTICE) {
            let end = rest.iter().take(LONGEST_NOTICE).position(|&byte| byte == b'\n');
            if end.is_none() && rest.len() < LONGEST_NOTICE {
                break;
            }
            if let Some(end) = end
                && let Some(notice) = Notice::parse(&rest[..end])
            {
                notices.push((output.len(), notice));
                rest = &rest[end + 1..];
                continue;
            }
        }
        output.push(SIGN);
        rest = &rest[1..];
    }
    *unsorted = rest.to_vec();
    notices
}

#[test]
fn notices_are_found_however_the_output_is_cut() {
    let all = b"a\0\xff\xffgrader waiting 1\nb\xffgrader x\n\xffgrader site 2\t0\t7\t\n\xffgrader ended -9\n";
    let frame = Frame { file: "0".into(), line: 7, function: String::new() };
    let expected =
        [(3, Notice::Waiting(1)), (14, Notice::Site(2, vec![frame])), (14, Notice::Ended(-9))];
    for size in 1..all.len() {
        let (mut unsorted, mut output, mut notices) = (Vec::new(), Vec::new(), Vec::new());
        for piece in all.chunks(size) {
            unsorted.extend(piece);
            notices.extend(separate(&mut unsorted, &mut output));
        }
        assert_eq!(output, b"a\0\xffb\xffgrader x\n");
        assert_eq!(notices, expected);
    }
}

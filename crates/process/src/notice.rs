//! What the grader and a launcher say to each other, among the program's own input and output.
//!
//! Each message is a line that begins with a byte which is in no UTF-8 text. Sharing the program's
//! pipes keeps a notice in order with the output before it, and works on every system.

const SIGN: u8 = 0xff;
const NOTICE: &[u8] = b"\xffgrader ";
const LONGEST_NOTICE: usize = 32;

/// From a launcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The program has printed all that it will until it gets a line.
    Waiting,
    /// The program has begun a pause that is too long to skip.
    Sleeping,
    /// The program has started another process, which will not say when it waits.
    Untold,
    /// A warm run is over, with this exit code or negated signal. The launcher awaits an order.
    Ended(i32),
}

/// To a launcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Print Python's version, and end with 1 if some file does not compile.
    Check,
    Start(u64),
    /// In place of a line: the end of input.
    EndInput,
    /// In place of a line: end the run, and let nothing more of the program happen.
    Drop,
}

impl Order {
    pub fn line(self) -> Vec<u8> {
        let words = match self {
            Self::Check => "check".to_owned(),
            Self::Start(seed) => format!("start {seed}"),
            Self::EndInput => "end".to_owned(),
            Self::Drop => "drop".to_owned(),
        };
        [&[SIGN], words.as_bytes(), b"\n"].concat()
    }
}

impl Notice {
    fn parse(line: &[u8]) -> Option<Self> {
        match str::from_utf8(line.strip_prefix(NOTICE)?).ok()? {
            "waiting" => Some(Self::Waiting),
            "sleeping" => Some(Self::Sleeping),
            "untold" => Some(Self::Untold),
            other => other.strip_prefix("ended ")?.parse().ok().map(Self::Ended),
        }
    }
}

/// Moves the program's own output from `unsorted` to `output`, and returns the notices in it.
/// What may be the beginning of a notice stays behind.
pub fn sort(unsorted: &mut Vec<u8>, output: &mut Vec<u8>) -> Vec<Notice> {
    let (mut notices, mut rest) = (Vec::new(), &unsorted[..]);
    loop {
        let plain = rest.iter().position(|&byte| byte == SIGN).unwrap_or(rest.len());
        output.extend(&rest[..plain]);
        rest = &rest[plain..];
        let end = rest.iter().take(LONGEST_NOTICE).position(|&byte| byte == b'\n');
        let may_be_cut_short = end.is_none()
            && rest.len() < LONGEST_NOTICE
            && (NOTICE.starts_with(rest) || rest.starts_with(NOTICE));
        if may_be_cut_short {
            *unsorted = rest.to_vec();
            return notices;
        }
        if let Some((end, notice)) = end.and_then(|end| Some((end, Notice::parse(&rest[..end])?))) {
            notices.push(notice);
            rest = &rest[end + 1..];
        } else {
            output.push(SIGN);
            rest = &rest[1..];
        }
    }
}

#[test]
fn notices_are_found_however_the_output_is_cut() {
    let all = b"a\0\xff\xffgrader waiting\nb\xffgrader x\n\xffgrader ended -9\n";
    for size in 1..all.len() {
        let (mut unsorted, mut output, mut notices) = (Vec::new(), Vec::new(), Vec::new());
        for piece in all.chunks(size) {
            unsorted.extend(piece);
            notices.extend(sort(&mut unsorted, &mut output));
        }
        assert_eq!(output, b"a\0\xffb\xffgrader x\n");
        assert_eq!(notices, [Notice::Waiting, Notice::Ended(-9)]);
    }
}

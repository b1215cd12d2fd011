//! Asking until the answer is valid.

use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::process::ExitCode;

use crate::{Stop, exit_code};

/// The keyboard and the screen.
pub struct Console {
    input: Box<dyn BufRead>,
    output: Box<dyn Write>,
}

impl Console {
    /// The most bytes of a line that are kept, so that memory does not grow with the input.
    const LONGEST_LINE: usize = 4096;

    /// Opens the console on standard input and output.
    ///
    /// - Parameters: none.
    /// - Preconditions: no other console is open.
    /// - Postconditions: both streams are locked until the console is dropped.
    /// - Returns: the console.
    /// - Steps: take hold of standard input and standard output.
    pub fn stdio() -> Self {
        Self {
            input: Box::new(io::stdin().lock()),
            output: Box::new(BufWriter::new(io::stdout().lock())),
        }
    }

    /// Prints a message and ends the line.
    ///
    /// - Parameters: `message`, what to print.
    /// - Preconditions: none.
    /// - Postconditions: the message is on the screen.
    /// - Returns: nothing, or why it could not be printed.
    /// - Steps: write the message and a line end; flush.
    pub fn say(&mut self, message: impl Display) -> Result<(), Stop> {
        writeln!(self.output, "{message}")?;
        Ok(self.output.flush()?)
    }

    /// Asks a question once.
    ///
    /// - Parameters: `prompt`, the question without the space that follows it.
    /// - Preconditions: none.
    /// - Postconditions: one line has been read.
    /// - Returns: the trimmed answer, or why there is none.
    /// - Steps: print the prompt and flush; read a line; at the end of input, end the prompt's
    ///   line and stop; trim spaces and any byte order mark.
    pub fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        write!(self.output, "{prompt} ")?;
        self.output.flush()?;
        let Some(line) = self.read_line()? else {
            self.say("")?;
            return Err(Stop::EndOfInput);
        };
        Ok(line.trim_start_matches('\u{feff}').trim().to_owned())
    }

    /// Asks a question until the answer is valid.
    ///
    /// - Parameters: `prompt`, the question; `accept`, which gives an answer's value or a hint.
    /// - Preconditions: `accept` changes nothing when it refuses an answer.
    /// - Postconditions: each refused answer got its hint and the question again.
    /// - Returns: the value of the first valid answer, or why there is none.
    /// - Steps: ask; return the value if the answer is accepted; print the hint; repeat.
    pub fn ask_until<T, Hint: Display>(
        &mut self,
        prompt: &str,
        mut accept: impl FnMut(&str) -> Result<T, Hint>,
    ) -> Result<T, Stop> {
        loop {
            match accept(&self.ask(prompt)?) {
                Ok(value) => return Ok(value),
                Err(hint) => self.say(hint)?,
            }
        }
    }

    /// Asks for one of two words, each in full or by its first letter, in any case.
    ///
    /// - Parameters: `prompt`, the question; `menu`, each word with its value.
    /// - Preconditions: the words are ASCII and start with different letters.
    /// - Postconditions: any other answer got a hint and the question again.
    /// - Returns: the value of the chosen word, or why there is none.
    /// - Steps: build a hint from the two words; ask until the answer is a word or its initial.
    pub fn choose<T: Copy>(&mut self, prompt: &str, menu: [(&str, T); 2]) -> Result<T, Stop> {
        let hint = format!("Please enter '{}' or '{}'.", menu[0].0, menu[1].0);
        self.ask_until(prompt, |answer| {
            let answer = answer.to_ascii_lowercase();
            let is_chosen = |word: &str| answer == word || answer == word[..1];
            menu.iter().find(|(word, _)| is_chosen(word)).map(|&(_, value)| value).ok_or(&hint)
        })
    }

    /// Asks for yes or no.
    ///
    /// - Parameters: `prompt`, the question.
    /// - Preconditions: none.
    /// - Postconditions: any other answer got a hint and the question again.
    /// - Returns: `true` for yes, or why there is no answer.
    /// - Steps: ask until the answer is yes or no, in full or by its first letter.
    pub fn confirm(&mut self, prompt: &str) -> Result<bool, Stop> {
        self.choose(prompt, [("yes", true), ("no", false)])
    }

    /// Ends a run with its last words.
    ///
    /// - Parameters: `farewell`, what to print; `ending`, the result of the run.
    /// - Preconditions: none.
    /// - Postconditions: the farewell or a real error has been printed.
    /// - Returns: exit code 0, or 2 after a real error.
    /// - Steps: after a normal end or the end of input, print the farewell; report how the run
    ///   ended.
    pub fn finish(&mut self, farewell: &str, ending: Result<(), Stop>) -> ExitCode {
        match ending {
            Ok(()) | Err(Stop::EndOfInput) => exit_code(self.say(farewell)),
            Err(_) => exit_code(ending),
        }
    }

    /// Reads a line of any length in bounded memory.
    ///
    /// - Parameters: none.
    /// - Preconditions: none.
    /// - Postconditions: the input is at the start of the next line.
    /// - Returns: the line, blank if it is too long or not UTF-8, or `None` at the end of input.
    /// - Steps: read up to the limit and a line end; stop if nothing came; skip the rest of a line
    ///   that was cut; drop the line end; blank a line that is too long or not UTF-8.
    fn read_line(&mut self) -> io::Result<Option<String>> {
        let (mut bytes, limit) = (Vec::new(), Self::LONGEST_LINE + "\r\n".len());
        if self.input.by_ref().take(limit as u64).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if bytes.len() == limit && !bytes.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
        }
        bytes.pop_if(|byte| *byte == b'\n');
        bytes.pop_if(|byte| *byte == b'\r');
        let fits = bytes.len() <= Self::LONGEST_LINE;
        Ok(Some(if fits { String::from_utf8(bytes).unwrap_or_default() } else { String::new() }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rstest::rstest;

    use super::*;

    fn typing(input: impl Into<Vec<u8>>) -> Console {
        Console { input: Box::new(io::Cursor::new(input.into())), output: Box::new(io::sink()) }
    }

    #[rstest]
    #[case(b"y\n", true)]
    #[case(b"  YES \r\n", true)]
    #[case(b"\xef\xbb\xbfyes", true)]
    #[case(b"ye\nyes please\n\nN\n", false)]
    #[case(b"y\0\ny\xff\nno\n", false)]
    fn confirm_takes_the_first_valid_answer(#[case] input: &[u8], #[case] expected: bool) {
        assert_eq!(typing(input).confirm("?").unwrap(), expected);
    }

    #[rstest]
    fn only_a_line_over_the_limit_is_refused(
        #[values(4095, 4096, 4097, 4098, 4099, 50_000)] length: usize,
        #[values("\n", "\r\n")] end: &str,
    ) {
        let mut console = typing(format!("{:length$}{end}next{end}", "y"));
        assert_eq!(console.ask("?").unwrap(), if length <= 4096 { "y" } else { "" });
        assert_eq!(console.ask("?").unwrap(), "next");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_bytes_give_one_answer_a_line(bytes: Vec<u8>) {
            let lines = bytes.split_inclusive(|&byte| byte == b'\n').count();
            let mut console = typing(bytes);
            prop_assert_eq!(std::iter::from_fn(|| console.ask("?").ok()).count(), lines);
        }
    }
}

//! The ways to a program's input and output.

use std::io::{self, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{env, thread};

/// How long a read pauses once the output is closed, when the program is about to end.
pub(super) const AFTER_THE_END: Duration = Duration::from_micros(200);

/// What a program's input and output are connected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wiring {
    /// A pseudo-terminal, or pipes where there is none.
    Terminal,
    /// Pipes, which are quicker than a terminal.
    Pipes,
    /// Only what every system has: pipes that block, and no view of the program.
    Portable,
}

/// Whether to do without `fork`, `/proc` and pseudo-terminals, as on Windows.
pub fn is_portable() -> bool {
    !cfg!(unix) || env::var_os("TICTACTOE_PORTABLE").is_some_and(|value| value == "1")
}

/// The grader's end of a program's input and output.
pub(crate) trait Wire: Send {
    /// Never blocks. The line has its newline.
    fn type_line(&mut self, line: &[u8]);

    fn end_input(&mut self);

    /// Waits up to `patience` for output, and tells whether any came.
    fn read(&mut self, output: &mut Vec<u8>, patience: Duration) -> io::Result<bool>;

    /// Whether the program is known to have taken all that was typed.
    fn is_drained(&self) -> bool {
        false
    }

    /// Whether some of the output of a program that has ended may still be on its way.
    fn is_behind(&self) -> bool {
        false
    }
}

/// Pipes that cannot be polled, with a thread for each.
pub(super) struct Threads {
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    output_ended: bool,
}

impl Threads {
    /// Both threads end when their pipe or channel closes.
    pub fn new(command: &mut Command) -> io::Result<Self> {
        let ((its_input, mut keyboard), (mut screen, its_output)) = (io::pipe()?, io::pipe()?);
        command.stdin(its_input).stdout(its_output.try_clone()?).stderr(its_output);
        let (input, lines) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || lines.iter().try_for_each(|line| keyboard.write_all(&line)));
        let (chunks, output) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut buffer)
                && chunks.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        Ok(Self { input: Some(input), output, output_ended: false })
    }
}

impl Wire for Threads {
    fn type_line(&mut self, line: &[u8]) {
        if let Some(input) = &self.input {
            let _ = input.send(line.to_owned());
        }
    }

    fn end_input(&mut self) {
        self.input = None;
    }

    fn read(&mut self, output: &mut Vec<u8>, patience: Duration) -> io::Result<bool> {
        let received = self.output.recv_timeout(patience);
        self.output_ended = received == Err(RecvTimeoutError::Disconnected);
        if self.output_ended {
            thread::sleep(patience.min(AFTER_THE_END));
        }
        Ok(received.map(|chunk| output.extend(chunk)).is_ok())
    }

    fn is_behind(&self) -> bool {
        !self.output_ended
    }
}

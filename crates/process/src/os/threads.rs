//! Talking to a program through pipes that cannot be polled, with a thread for each.

use std::io::{self, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::wire::{AFTER_THE_END, Wire};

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

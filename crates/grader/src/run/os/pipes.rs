//! A child process on pipes, for systems without pseudo-terminals.

#![cfg_attr(unix, allow(dead_code, reason = "on Unix only its test uses it"))]

use std::io::{self, Read, Write};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::{Jail, Snapshot};

pub(crate) struct Child {
    process: process::Child,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    output_ended: bool,
}

impl Child {
    pub fn spawn(mut command: Command, _: Option<&Jail>) -> io::Result<Self> {
        let (mut from_child, writer) = io::pipe()?;
        let (reader, mut to_child) = io::pipe()?;
        command.stdin(Stdio::from(reader)).stdout(writer.try_clone()?).stderr(writer);
        let process = command.spawn()?;

        // Pipes block, so each gets a thread. Both end when their pipe or channel closes.
        let (input, lines) = mpsc::channel::<String>();
        thread::spawn(move || lines.iter().try_for_each(|line| writeln!(to_child, "{line}")));
        let (chunks, output) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = from_child.read(&mut buffer)
                && chunks.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        Ok(Self { process, input: Some(input), output, output_ended: false })
    }

    pub fn type_line(&mut self, line: &str) {
        if let Some(input) = &self.input {
            let _ = input.send(line.to_owned());
        }
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    pub fn read(&mut self, output: &mut Vec<u8>, patience: Duration) -> io::Result<bool> {
        let received = self.output.recv_timeout(patience);
        self.output_ended = received == Err(RecvTimeoutError::Disconnected);
        Ok(received.map(|chunk| output.extend(chunk)).is_ok())
    }

    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        if self.output_ended { self.process.try_wait() } else { Ok(None) }
    }

    pub fn is_reading_again(&self) -> bool {
        false
    }

    pub fn look(&mut self) -> Snapshot {
        Snapshot::default()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn lines_go_in_and_output_comes_back() {
    let mut child = Child::spawn(Command::new("sort"), None).unwrap();
    child.type_line("b");
    child.type_line("a");
    child.end_input();
    let mut output = Vec::new();
    while child.exit_status().unwrap().is_none() {
        child.read(&mut output, Duration::from_millis(10)).unwrap();
    }
    assert_eq!(crate::text::decode(&output), "a\nb\n");
}

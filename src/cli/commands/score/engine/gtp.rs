//! One running GTP program, which is never waited for past a deadline.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

/// The most bytes in a reply. This is far more than the longest list of stones, so only a program
/// gone wrong reaches it.
const LONGEST_REPLY: usize = 16 << 10;

/// The program understood the protocol and said no. It can still be used.
#[derive(Debug, thiserror::Error)]
#[error("the engine refused {command:?}: {reason}")]
pub struct Refusal {
    command: String,
    reason: String,
}

/// A running engine. Both pipes are served by threads of their own, because either can block for
/// ever.
pub struct Process {
    child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
    /// The last lines of the engine's standard error, which come once it has exited.
    last_words: Receiver<String>,
}

impl Process {
    pub fn start(command: &[String]) -> Result<Process> {
        let (program, arguments) =
            command.split_first().context("the --engine command is empty")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start the engine {program}"))?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).context("the engine has no pipes")?;

        let (commands, to_write) = unbounded::<String>();
        thread::spawn(move || {
            to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (read, lines) = bounded(64);
        thread::spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while stdout
                .by_ref()
                .take(LONGEST_REPLY as u64)
                .read_until(b'\n', &mut line)
                .is_ok_and(|len| len > 0)
                && read.send(String::from_utf8_lossy(&line).trim().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        let stderr = child.stderr.take().context("the engine has no pipes")?;
        let (tell, last_words) = bounded(1);
        thread::spawn(move || tell.send(last_lines(stderr)));
        Ok(Process { child, commands, lines, last_words })
    }

    /// Sends a command, and returns the text of a successful reply.
    pub fn send(&mut self, command: &str, deadline: Instant) -> Result<String> {
        // If the program has gone, reading says so.
        let _ = self.commands.send(format!("{command}\n"));
        let next_line = || match self.lines.recv_deadline(deadline) {
            Ok(line) if Instant::now() <= deadline => Ok(line),
            Err(RecvTimeoutError::Disconnected) => {
                let said = self.last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
                let said = if said.is_empty() { said } else { format!("; it said: {said}") };
                bail!("the engine exited before it answered {command:?}{said}")
            }
            _ => bail!(
                "the engine did not answer {command:?} in time; --engine-timeout allows longer"
            ),
        };
        let mut reply = next_line()?;
        while reply.is_empty() {
            reply = next_line()?;
        }
        ensure!(
            reply.starts_with(['=', '?']),
            "the engine answered {command:?} with {:?}, which is not GTP",
            &reply[..reply.floor_char_boundary(60)]
        );
        while let line = next_line()?
            && !line.is_empty()
        {
            reply = format!("{reply} {line}");
            ensure!(reply.len() < LONGEST_REPLY, "the engine's answer to {command:?} does not end");
        }
        let text = reply[1..].trim().to_owned();
        if reply.starts_with('?') {
            Err(Refusal { command: command.to_owned(), reason: text }.into())
        } else {
            Ok(text)
        }
    }
}

/// The last lines of `stderr`. It is read to the end, or else the program would block on a full
/// pipe.
fn last_lines(mut stderr: impl Read) -> String {
    const KEPT_BYTES: usize = 600;
    const KEPT_LINES: usize = 3;
    let (mut tail, mut buffer) = (Vec::new(), [0; 4096]);
    while let Ok(len @ 1..) = stderr.read(&mut buffer) {
        tail.extend(&buffer[..len]);
        tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
    }
    let text = String::from_utf8_lossy(&tail);
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines[lines.len().saturating_sub(KEPT_LINES)..].join(" / ")
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either call fails only if the program has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

//! One running GTP program, which is never waited for past a deadline.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

/// Far more than the longest list of stones, so only a program gone wrong reaches it.
const LONGEST_REPLY: usize = 16 << 10;

/// The program understood the protocol and said no. It can still be used.
#[derive(Debug, thiserror::Error)]
#[error("the engine refused {command:?}: {reason}")]
pub struct Refusal {
    command: String,
    reason: String,
}

/// Both pipes are served by threads of their own, because either can block for ever.
pub struct Process {
    child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(command: &[String]) -> Result<Process> {
        let (program, arguments) =
            command.split_first().context("the --engine command is empty")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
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
        Ok(Process { child, commands, lines })
    }

    /// The text of a successful reply.
    pub fn send(&mut self, command: &str, deadline: Instant) -> Result<String> {
        // If the program has gone, reading says so.
        let _ = self.commands.send(format!("{command}\n"));
        let next_line = || match self.lines.recv_deadline(deadline) {
            Ok(line) if Instant::now() <= deadline => Ok(line),
            Err(RecvTimeoutError::Disconnected) => {
                bail!("the engine exited before it answered {command:?}")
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

impl Drop for Process {
    fn drop(&mut self) {
        // Either call fails only if the program has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

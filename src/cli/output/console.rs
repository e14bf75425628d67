//! Standard output and standard error, shared with the progress bar.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::AutoStream;
use anyhow::{Context, Result};
use clap::ColorChoice;

use super::progress::Progress;
use super::report::Palette;

pub struct Console {
    pub progress: Progress,
    /// For standard output. Standard error is always plain.
    pub palette: Palette,
    is_quiet: bool,
    is_closed: AtomicBool,
}

impl Console {
    pub fn new(color: ColorChoice, is_quiet: bool) -> Console {
        let is_colored = match color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        };
        Console {
            progress: Progress::new(!is_quiet),
            palette: Palette { is_colored },
            is_quiet,
            is_closed: AtomicBool::new(false),
        }
    }

    /// For a command that only prints a text of its own.
    pub fn plain() -> Console {
        Console::new(ColorChoice::Auto, true)
    }

    /// Whether the reader of standard output has gone, as `head` does.
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    /// Writes data to standard output.
    pub fn print(&self, data: impl AsRef<[u8]>) -> Result<()> {
        let data = data.as_ref();
        if data.is_empty() || self.is_closed() {
            return Ok(());
        }
        // This passes the bytes through, after switching a Windows console to ANSI colours.
        let mut stdout = AutoStream::always_ansi(io::stdout().lock());
        match self.progress.suspend(|| stdout.write_all(data).and_then(|()| stdout.flush())) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed.store(true, Ordering::Relaxed)
            }
            written => written.context("cannot write to standard output")?,
        }
        Ok(())
    }

    /// Writes whole lines to standard error.
    pub fn tell(&self, lines: &str) {
        if !lines.is_empty() {
            // Data matters more than messages, so a closed stderr does not stop the run.
            let _ = self.progress.suspend(|| io::stderr().write_all(lines.as_bytes()));
        }
    }

    /// Writes the lines that close a run, unless quiet was asked for or the pipe has closed.
    pub fn conclude(&self, lines: &str) {
        if !self.is_quiet && !self.is_closed() {
            self.tell(lines);
        }
    }
}

//! Standard output and standard error, shared with the progress bar.

use std::io::{self, Write};

use anstream::AutoStream;
use anyhow::{Context, Result};
use clap::ColorChoice;

use super::options::Shared;
use super::progress::Progress;
use super::report::Palette;

pub struct Console {
    pub progress: Progress,
    /// For standard output. Standard error is always plain.
    pub palette: Palette,
    is_quiet: bool,
    is_closed: bool,
}

impl Console {
    pub fn new(shared: &Shared) -> Console {
        let is_colored = match shared.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        };
        Console {
            progress: Progress::new(!shared.quiet),
            palette: Palette { is_colored },
            is_quiet: shared.quiet,
            is_closed: false,
        }
    }

    /// Whether the reader of standard output has gone, as `head` does.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Writes data to standard output.
    pub fn print(&mut self, data: &str) -> Result<()> {
        if data.is_empty() || self.is_closed {
            return Ok(());
        }
        // This passes the bytes through, after switching a Windows console to ANSI colours.
        let mut stdout = AutoStream::always_ansi(io::stdout().lock());
        match self
            .progress
            .suspend(|| stdout.write_all(data.as_bytes()).and_then(|()| stdout.flush()))
        {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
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
        if !self.is_quiet && !self.is_closed {
            self.tell(lines);
        }
    }
}

//! Standard output and standard error, shared with the progress bar.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstream::AutoStream;
use anyhow::{Context, Result};
use clap::ColorChoice;
use terminal_size::{Width, terminal_size_of};

use super::draft::Draft;
use super::progress::Progress;
use super::report::{Format, Palette, complaint};

pub struct Console {
    pub progress: Progress,
    /// The colours for standard output. Standard error is always plain.
    pub palette: Palette,
    is_quiet: bool,
    is_closed: AtomicBool,
    format: Format,
    /// A file that takes the place of standard output.
    file: Mutex<Option<Draft>>,
    /// If lines of JSON are to make one array, whether it has begun.
    array: Option<AtomicBool>,
}

/// Escapes the commands of CI in `lines`. A runner of CI obeys a line that starts with `::`, or
/// holds `##[`, and a record's text may do either.
fn defused(lines: &[u8]) -> Cow<'_, [u8]> {
    let Ok(text) = str::from_utf8(lines) else { return lines.into() };
    if !text.contains("::") && !text.contains("##[") {
        return lines.into();
    }
    let line = |line: &str| {
        if line.trim_start().starts_with("::") {
            line.replacen("::", "\\::", 1)
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n')
        .map(line)
        .collect::<String>()
        .replace("##[", "##\\[")
        .into_bytes()
        .into()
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
            format: Format::Text,
            file: None.into(),
            array: None,
        }
    }

    /// A console for a command that only prints a text of its own.
    pub fn plain() -> Console {
        Console::new(ColorChoice::Auto, true)
    }

    /// The columns of the terminal, if what is printed goes to one.
    pub fn width(&self) -> Option<usize> {
        let (Width(columns), _) = terminal_size_of(io::stdout())?;
        self.file().is_none().then_some(columns.into())
    }

    /// Whether the reader of standard output has gone, as `head` does.
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    pub(super) fn begin(&mut self, format: Format, has_rows: bool, file: Option<Draft>) {
        self.palette.is_colored &= file.is_none();
        self.array = (has_rows && format == Format::Json).then(AtomicBool::default);
        (self.format, self.file) = (format, file.into());
    }

    /// Completes what has been printed since [`begin`](super::printing::Printing::begin).
    pub fn close(&self) -> Result<()> {
        if let Some(has_begun) = &self.array {
            self.print_exactly(if has_begun.load(Ordering::Relaxed) { b"\n]\n" } else { b"[]\n" })?;
        }
        self.file().take().map_or(Ok(()), |file| file.commit(&[]).map(drop))
    }

    fn file(&self) -> MutexGuard<'_, Option<Draft>> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints whole lines of a report.
    pub fn print(&self, lines: impl AsRef<[u8]>) -> Result<()> {
        let lines = lines.as_ref();
        if let Some(has_begun) = &self.array {
            let mut items = Vec::new();
            for line in lines.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
                items.extend(if has_begun.swap(true, Ordering::Relaxed) { b",\n" } else { b"[\n" });
                items.extend(line);
            }
            return self.print_exactly(&items);
        }
        // A list of names that end in NUL is for a program.
        let is_for_people =
            matches!(self.format, Format::Text | Format::Concise) && !lines.ends_with(b"\0");
        self.print_exactly(&if is_for_people { defused(lines) } else { lines.into() })
    }

    /// Prints bytes unchanged, as records and pictures need.
    pub fn print_exactly(&self, data: &[u8]) -> Result<()> {
        let mut file = self.file();
        if let Some(draft) = file.take() {
            *file = Some(draft.append(data).context("cannot write the output")?);
            return Ok(());
        }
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
            let _ = self.progress.suspend(|| io::stderr().write_all(&defused(lines.as_bytes())));
        }
    }

    /// Writes one message of the program's own to standard error.
    pub fn complain(&self, message: impl Display) {
        self.tell(&complaint(message));
    }

    /// Writes the lines that close a run, unless quiet was asked for or the pipe has closed.
    pub fn conclude(&self, lines: &str) {
        if !self.is_quiet && !self.is_closed() {
            self.tell(lines);
        }
    }
}

//! Tidies up after Ctrl-C: no temporary file stays behind, and no half-drawn progress bar.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use indicatif::{ProgressBar, WeakProgressBar};

/// What a shell reports for a program that SIGINT has ended.
const EXIT_INTERRUPTED: i32 = 130;

pub struct Cleanup {
    files: Vec<PathBuf>,
    bars: Vec<WeakProgressBar>,
}

static CLEANUP: Mutex<Cleanup> = Mutex::new(Cleanup { files: Vec::new(), bars: Vec::new() });

/// A signal waits for as long as this is held, so a file can be made and noted in one step.
pub fn cleanup() -> MutexGuard<'static, Cleanup> {
    static INSTALL: Once = Once::new();
    // Without a handler the signal still ends the program, only less tidily.
    INSTALL.call_once(|| drop(ctrlc::set_handler(tidy_and_exit)));
    CLEANUP.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cleanup {
    pub fn add(&mut self, file: &Path) {
        self.files.push(file.to_owned());
    }

    pub fn forget(&mut self, file: &Path) {
        self.files.retain(|known| known != file);
    }
}

pub fn clear_on_signal(bar: &ProgressBar) {
    if !bar.is_hidden() {
        cleanup().bars.push(bar.downgrade());
    }
}

fn tidy_and_exit() {
    let cleanup = cleanup();
    cleanup.files.iter().for_each(|file| drop(std::fs::remove_file(file)));
    let bars: Vec<ProgressBar> = cleanup.bars.iter().filter_map(WeakProgressBar::upgrade).collect();
    // The bar is locked during a write, which a full pipe can hold up for ever.
    let (done, cleared) = crossbeam_channel::bounded::<()>(0);
    std::thread::spawn(move || {
        bars.iter().for_each(ProgressBar::finish_and_clear);
        drop(done);
    });
    let _ = cleared.recv_timeout(std::time::Duration::from_millis(200));
    std::process::exit(EXIT_INTERRUPTED);
}

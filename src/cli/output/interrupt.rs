//! Tidies up after Ctrl-C: no temporary file stays behind, and no half-drawn progress bar.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::report::{complaint, counted};
use indicatif::{ProgressBar, WeakProgressBar};

/// The status that a shell reports for a program that SIGINT has ended.
const EXIT_INTERRUPTED: i32 = 130;

pub struct Cleanup {
    files: Vec<PathBuf>,
    bars: Vec<WeakProgressBar>,
    /// The files that have taken their places.
    pub written: u64,
}

static CLEANUP: Mutex<Cleanup> =
    Mutex::new(Cleanup { files: Vec::new(), bars: Vec::new(), written: 0 });

/// Locks the list of things to tidy up. A signal waits while the lock is held, so a file can be
/// made and noted in one step.
pub fn cleanup() -> MutexGuard<'static, Cleanup> {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install);
    CLEANUP.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes any signal wait while the guard is held, so that several files can change in one step.
pub fn defer() -> MutexGuard<'static, ()> {
    static DEFERRED: Mutex<()> = Mutex::new(());
    DEFERRED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Installs the signal handler. Failures are ignored, since without a handler a signal still ends
/// the program, only less tidily.
fn install() {
    // This refuses if any of its signals is being ignored, as the hangup is under `nohup`.
    let _is_installed = ctrlc::try_set_handler(tidy_and_exit).is_ok();
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};
        if !_is_installed
            && let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])
        {
            std::thread::spawn(move || signals.forever().for_each(|_| tidy_and_exit()));
        }
    }
}

/// Makes a write past the limit of `ulimit -f` an error, like a full disk. Otherwise it ends the program.
pub fn survive_size_limit() {
    #[cfg(unix)]
    {
        static INSTALL: Once = Once::new();
        let caught = std::sync::Arc::default();
        INSTALL.call_once(|| _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, caught));
    }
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
    let (_deferred, cleanup) = (defer(), cleanup());
    cleanup.files.iter().for_each(|file| drop(std::fs::remove_file(file)));
    let bars: Vec<ProgressBar> = cleanup.bars.iter().filter_map(WeakProgressBar::upgrade).collect();
    let message = format!(
        "interrupted; {} written, and none is left half done",
        counted(cleanup.written, "file")
    );
    // The bar is locked during a write, which a full pipe can hold up for ever.
    let (done, cleared) = crossbeam_channel::bounded::<()>(0);
    std::thread::spawn(move || {
        bars.iter().for_each(ProgressBar::finish_and_clear);
        let _ = std::io::stderr().write_all(complaint(message).as_bytes());
        drop(done);
    });
    let _ = cleared.recv_timeout(std::time::Duration::from_millis(200));
    std::process::exit(EXIT_INTERRUPTED);
}

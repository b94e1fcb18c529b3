//! What the end-to-end tests stand on: a private desktop, a scratch home and a scripted provider.

#[cfg(target_os = "linux")]
pub mod desktop;
#[cfg(target_os = "linux")]
pub mod picture;
pub mod provider;
pub mod scratch;

use std::time::{Duration, Instant};

/// Generous, since a debug build draws in software beside other tests.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Asks until `probe` finds something.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "timed out waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

//! How other threads get the event loop's attention.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// A flag that wakes the loop only when it is first raised, so a flood costs one wake a frame.
#[derive(Default)]
pub struct Signal(Arc<(AtomicBool, OnceLock<Wake>)>);

impl Signal {
    /// It can be raised before there is a loop to wake.
    pub fn connect(&self, wake_loop: Wake) {
        self.0.1.get_or_init(|| wake_loop);
    }

    pub fn raiser(&self) -> Wake {
        let shared = self.0.clone();
        Arc::new(move || {
            if !shared.0.swap(true, Ordering::SeqCst)
                && let Some(wake_loop) = shared.1.get()
            {
                wake_loop();
            }
        })
    }

    pub(super) fn raise(&self) {
        self.0.0.store(true, Ordering::SeqCst);
    }

    pub(super) fn is_raised(&self) -> bool {
        self.0.0.load(Ordering::SeqCst)
    }

    pub fn take(&self) -> bool {
        self.0.0.swap(false, Ordering::SeqCst)
    }
}

#[derive(Default)]
pub(super) struct Signals {
    /// A terminal in view has changed.
    pub grid: Signal,
    /// egui has to run again, too.
    pub chrome: Signal,
    /// A terminal out of sight has changed, which by itself needs no frame.
    pub hidden: Signal,
}

impl Signals {
    pub fn connect(&self, wake_loop: &Wake) {
        [&self.grid, &self.chrome, &self.hidden]
            .into_iter()
            .for_each(|signal| signal.connect(wake_loop.clone()));
    }
}

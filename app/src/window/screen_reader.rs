//! Connects a window to the system's accessibility service. It costs nothing until a reader asks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};

use egui::accesskit::{
    ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate,
};
use winit::event_loop::ActiveEventLoop;

use super::Wake;

pub struct ScreenReader {
    pub adapter: accesskit_winit::Adapter,
    pub requests: mpsc::Receiver<ActionRequest>,
    listening: Arc<AtomicBool>,
}

/// Called on the service's thread.
#[derive(Clone)]
struct Handler {
    listening: Arc<AtomicBool>,
    requests: mpsc::Sender<ActionRequest>,
    wake: Wake,
}

impl ScreenReader {
    /// The window must not have been shown yet.
    pub fn new(event_loop: &ActiveEventLoop, window: &winit::window::Window, wake: Wake) -> Self {
        let (listening, (sender, requests)) = (Arc::<AtomicBool>::default(), mpsc::channel());
        let handler = Handler { listening: listening.clone(), requests: sender, wake };
        let adapter = accesskit_winit::Adapter::with_direct_handlers(
            event_loop,
            window,
            handler.clone(),
            handler.clone(),
            handler,
        );
        Self { adapter, requests, listening }
    }

    pub fn is_listening(&self) -> bool {
        self.listening.load(Ordering::SeqCst)
    }
}

impl ActivationHandler for Handler {
    /// The tree follows with the next frame.
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.listening.store(true, Ordering::SeqCst);
        (self.wake)();
        None
    }
}

impl ActionHandler for Handler {
    fn do_action(&mut self, request: ActionRequest) {
        let _ = self.requests.send(request);
        (self.wake)();
    }
}

impl DeactivationHandler for Handler {
    fn deactivate_accessibility(&mut self) {
        self.listening.store(false, Ordering::SeqCst);
    }
}

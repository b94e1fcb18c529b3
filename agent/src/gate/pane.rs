//! The agent's hold on a terminal. Outside the gate it can only read.

use std::path::PathBuf;
use std::sync::Arc;

use pillion_term::{Foreground, Session, Terminal, Watcher};
use tokio::sync::watch;

pub struct Pane {
    pub(super) session: Arc<Session>,
    changes: watch::Receiver<()>,
    _watcher: Arc<Watcher>,
}

impl Pane {
    pub fn new(session: Arc<Session>) -> Self {
        let (sender, changes) = watch::channel(());
        let watcher: Arc<Watcher> = Arc::new(move || _ = sender.send(()));
        session.watch(&watcher);
        Self { session, changes, _watcher: watcher }
    }

    pub(crate) fn is(&self, session: &Arc<Session>) -> bool {
        Arc::ptr_eq(&self.session, session)
    }

    pub(crate) fn read<T>(&self, read: impl FnOnce(&mut Terminal) -> T) -> T {
        read(&mut self.session.terminal())
    }

    pub(crate) fn program(&self) -> &str {
        self.session.program()
    }

    pub(crate) fn foreground(&self) -> Foreground {
        self.session.foreground()
    }

    pub(crate) fn folder(&self) -> Option<PathBuf> {
        self.session.folder()
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.session.exit_code().is_some()
    }

    /// Completes at the first output, input or exit after this call, even if polled later.
    pub(crate) fn next_change(&self) -> impl Future<Output = ()> + use<> {
        let mut changes = self.changes.clone();
        changes.mark_unchanged();
        async move { _ = changes.changed().await }
    }

    /// Looks again after each change, until `probe` finds something.
    pub(crate) async fn wait_for<T>(&self, mut probe: impl FnMut() -> Option<T>) -> T {
        loop {
            let change = self.next_change();
            if let Some(found) = probe() {
                return found;
            }
            change.await;
        }
    }
}

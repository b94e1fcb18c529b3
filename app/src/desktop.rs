//! What goes from a terminal to the rest of the desktop: notifications and links.

use std::time::{Duration, Instant};

use crate::platform;

/// A program that notifies faster than this is not passed on.
const NOTIFICATION_GAP: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Notifier {
    last: Option<Instant>,
}

impl Notifier {
    pub fn notify(&mut self, title: &str, body: &str) {
        if self.last.is_some_and(|last| last.elapsed() < NOTIFICATION_GAP) {
            return;
        }
        self.last = Some(Instant::now());
        let mut notification = notify_rust::Notification::new();
        notification.appname("Pillion").summary(title).body(&platform::notification_text(body));
        // The desktop may be slow to answer, or have no notifications. The window has asked for
        // attention either way.
        let _ = std::thread::Builder::new()
            .name("notify".into())
            .spawn(move || _ = notification.show());
    }
}

/// Any other scheme could start a program of the link's choosing.
pub fn opens_directly(link: &str) -> bool {
    let starts_with = |scheme: &str| {
        link.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    ["http://", "https://", "mailto:"].into_iter().any(starts_with)
}

/// Hands a link to the system as one argument, never through a shell.
pub fn open(link: &str) -> Result<(), String> {
    open::that_detached(link).map_err(|error| format!("The link cannot be opened: {error}"))
}

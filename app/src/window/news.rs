//! Acts on what happens in the terminals, whether or not they are in sight.

use std::time::Duration;

use pillion_term::{Event, State, format_duration};
use winit::window::UserAttentionType;

use super::Window;
use crate::clipboard::Selection;
use crate::tab::Tab;

/// A quicker command ends without a notification.
const LONG_COMMAND: Duration = Duration::from_secs(10);

impl Window {
    pub(super) fn serve_terminals(&mut self) {
        self.had_activity = true;
        let mut news = Vec::new();
        for pane in self.tabs.all_mut().iter_mut().flat_map(|tab| tab.panes.all_mut()) {
            let (events, in_sight) =
                (pane.session.terminal().take_events(), self.active && pane.is_visible());
            pane.missed =
                events.iter().filter_map(badge_for).chain(pane.missed).max().filter(|_| !in_sight);
            news.extend(events.into_iter().map(|event| (event, (!in_sight).then(|| pane.title()))));
        }
        news.into_iter().for_each(|(event, unseen_title)| self.pass_on(event, unseen_title));

        let ended = |(tab_index, tab): (usize, &Tab)| {
            Some((
                tab_index,
                tab.panes.all().iter().position(|pane| pane.session.exit_code().is_some())?,
            ))
        };
        while self.requests.is_empty()
            && let Some((tab, pane)) = self.tabs.all().iter().enumerate().find_map(ended)
        {
            self.remove_pane(tab, pane);
        }
        self.update_labels();
    }

    /// `unseen_title` is the title of a terminal that is out of sight.
    fn pass_on(&mut self, event: Event, unseen_title: Option<String>) {
        match (event, unseen_title) {
            (Event::Copy(text), _) => return self.copy(Selection::Clipboard, text),
            (Event::CopyToPrimary(text), _) => return self.copy(Selection::Primary, text),
            (Event::Bell, Some(_)) => {}
            (Event::Notify { title, body }, Some(own)) => {
                self.notifier.notify(if title.is_empty() { &own } else { &title }, &body)
            }
            (Event::Finished { command, exit_code, duration }, Some(_))
                if duration >= LONG_COMMAND =>
            {
                let outcome = exit_code
                    .filter(|&code| code != 0)
                    .map_or("Finished".into(), |code| format!("Failed with {code}"));
                self.notifier
                    .notify(&format!("{outcome} after {}", format_duration(duration)), &command);
            }
            _ => return,
        }
        if !self.active {
            self.os.request_user_attention(Some(UserAttentionType::Informational));
        }
    }

    pub(super) fn update_labels(&mut self) {
        let labels: Vec<_> = self.tabs.all().iter().map(Tab::label).collect();
        let title = self.shared.title.as_ref().unwrap_or(&labels[self.tabs.index()].title);
        if *title != self.title {
            self.os.set_title(title);
            self.title.clone_from(title);
        }
        if std::mem::replace(&mut self.labels, labels) != self.labels {
            self.signals.chrome.raise();
        }
    }
}

fn badge_for(event: &Event) -> Option<State> {
    match event {
        Event::Bell | Event::Notify { .. } => Some(State::Blocked),
        Event::Finished { exit_code: None | Some(0), .. } => Some(State::Done),
        Event::Finished { .. } => Some(State::Failed),
        Event::Copy(_) | Event::CopyToPrimary(_) => None,
    }
}

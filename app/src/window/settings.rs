//! Follows changes of the settings and the theme.

use winit::window::Theme as Mode;

use super::{Request, Shared, Window};
use crate::assistant::Assistant;
use crate::config::Theme;

impl Window {
    pub fn apply(&mut self, shared: Shared) {
        let old = std::mem::replace(&mut self.shared, shared).config;
        let config = self.shared.config.clone();
        if config.font != old.font {
            let notice;
            (self.fonts, notice) = self.shared.fonts(&self.signals);
            notice.into_iter().for_each(|notice| self.show_notice(notice));
        }
        let percent = config.agent.pane.percent;
        for tab in self.tabs.all_mut() {
            tab.panes
                .all()
                .iter()
                .for_each(|pane| pane.session.terminal().set_default_cursor(config.cursor));
            if !config.agent.enabled {
                tab.assistant = Assistant::new(percent.get(), self.signals.chrome.raiser());
            } else if tab.assistant.open {
                tab.assistant.connect_if_needed(&self.shared.settings);
            }
            if percent != old.agent.pane.percent {
                tab.assistant.share = percent.get() / 100.0;
            }
        }
        self.show_theme(self.shared.theme());
        self.match_decorations();
        self.rearrange();
    }

    pub(super) fn show_theme(&mut self, theme: Theme) {
        for pane in self.tabs.all().iter().flat_map(|tab| tab.panes.all()) {
            pane.session.set_palette(theme.palette.clone());
        }
        self.chrome.iter_mut().for_each(|chrome| chrome.set_theme(&theme));
        self.theme = theme;
        self.signals.chrome.raise();
    }

    /// Gives the title bar the theme's mode, or else learns the system's from it.
    pub(super) fn match_decorations(&mut self) {
        let own = if self.theme.palette.background.is_dark() { Mode::Dark } else { Mode::Light };
        let follows_system = self.shared.config.theme.follows_system();
        self.os.set_theme(Some(own).filter(|_| !follows_system));
        let dark = self.os.theme().filter(|_| follows_system).map(|mode| mode == Mode::Dark);
        self.requests.extend(
            dark.filter(|dark| *dark != self.shared.system_is_dark)
                .map(|dark| Request::SystemMode { dark }),
        );
    }

    pub(super) fn open_settings(&mut self) {
        let settings = &self.shared.settings;
        let opened = settings.create().map_err(|error| error.to_string()).and_then(|()| {
            open::that_detached(&settings.path)
                .map_err(|error| format!("{} cannot be opened: {error}", settings.path.display()))
        });
        opened.err().into_iter().for_each(|error| self.show_notice(error));
    }
}

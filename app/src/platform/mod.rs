//! What differs between systems.

#[cfg_attr(not(target_os = "macos"), path = "no_menu_bar.rs")]
mod menu_bar;

pub use menu_bar::MenuBar;
use pillion_term::input::Modifiers;
pub use system::*;

pub const IS_MAC: bool = cfg!(target_os = "macos");

/// The modifier of copy and paste in a text field, and of a click that opens a link.
pub const COMMAND: Modifiers = if IS_MAC { Modifiers::SUPER } else { Modifiers::CONTROL };

/// Linux and the BSDs, under X11 or Wayland.
#[cfg(all(unix, not(target_os = "macos")))]
mod system {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use arboard::{GetExtLinux, LinuxClipboardKind, SetExtLinux};
    use futures_util::StreamExt;
    use winit::platform::wayland::WindowAttributesExtWayland;
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    use winit::window::{Window, WindowAttributes};

    pub const HAS_PRIMARY_SELECTION: bool = true;

    /// Asks the desktop's portal, since winit cannot tell here. The flag is true for dark.
    pub fn watch_dark_mode(changed: Arc<dyn Fn() + Send + Sync>) -> Option<Arc<AtomicBool>> {
        const SETTING: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");
        let dark = Arc::new(AtomicBool::new(true));
        let flag = dark.clone();
        let follow = async move {
            let (service, path) =
                ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
            let bus = zbus::Connection::session().await?;
            let portal =
                zbus::Proxy::new(&bus, service, path, "org.freedesktop.portal.Settings").await?;
            let arguments = [(0, SETTING.0), (1, SETTING.1)];
            let mut changes = portal.receive_signal_with_args("SettingChanged", &arguments).await?;
            loop {
                let scheme: zbus::OwnedVariant = portal.call("Read", &SETTING).await?;
                flag.store(scheme.downcast_ref::<u32>() == Ok(1), Ordering::SeqCst);
                changed();
                if changes.next().await.is_none() {
                    return zbus::Result::Ok(());
                }
            }
        };
        let follow = move || zbus::block_on(follow);
        std::thread::Builder::new().name("dark-mode".into()).spawn(follow).ok().map(|_| dark)
    }

    /// Notification servers read a body as markup.
    pub fn notification_text(text: &str) -> String {
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    }

    pub fn check_display() -> Result<(), &'static str> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let found = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
        found
            .then_some(())
            .ok_or("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")
    }

    /// The name serves as Wayland's app id and as X11's class.
    pub fn window_attributes(_option_keys_as_alt: (bool, bool)) -> WindowAttributes {
        Window::default_attributes().with_name("pillion", "pillion")
    }

    pub enum SystemClipboard {
        X11(arboard::Clipboard),
        /// arboard needs a Wayland protocol that GNOME lacks. The window is dropped last.
        Wayland {
            clipboard: smithay_clipboard::Clipboard,
            _window: Arc<Window>,
        },
    }

    fn kind(primary: bool) -> LinuxClipboardKind {
        if primary { LinuxClipboardKind::Primary } else { LinuxClipboardKind::Clipboard }
    }

    impl SystemClipboard {
        /// On Wayland it has to exist before the window gets the keyboard, or it may not be used.
        pub fn early(window: &Arc<Window>) -> Option<Self> {
            let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else {
                return None;
            };
            // SAFETY: the window keeps the display connection open, and outlives the clipboard.
            let clipboard = unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) };
            Some(Self::Wayland { clipboard, _window: window.clone() })
        }

        pub fn open() -> Result<Self, arboard::Error> {
            arboard::Clipboard::new().map(Self::X11)
        }

        pub fn read(&mut self, primary: bool) -> Result<String, String> {
            match self {
                Self::X11(clipboard) => {
                    clipboard.get().clipboard(kind(primary)).text().map_err(|e| e.to_string())
                }
                Self::Wayland { clipboard, .. } => {
                    if primary { clipboard.load_primary() } else { clipboard.load() }
                        .map_err(|e| e.to_string())
                }
            }
        }

        pub fn write(&mut self, text: String, primary: bool) -> Result<(), arboard::Error> {
            match self {
                Self::X11(clipboard) => clipboard.set().clipboard(kind(primary)).text(text)?,
                Self::Wayland { clipboard, .. } if primary => clipboard.store_primary(text),
                Self::Wayland { clipboard, .. } => clipboard.store(text),
            }
            Ok(())
        }
    }
}

/// macOS and Windows.
#[cfg(any(target_os = "macos", windows))]
mod system {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use winit::window::{Window, WindowAttributes};

    pub const HAS_PRIMARY_SELECTION: bool = false;

    /// winit tells each window instead.
    pub fn watch_dark_mode(_: Arc<dyn Fn() + Send + Sync>) -> Option<Arc<AtomicBool>> {
        None
    }

    pub fn notification_text(text: &str) -> String {
        text.to_owned()
    }

    pub fn check_display() -> Result<(), &'static str> {
        Ok(())
    }

    #[cfg(windows)]
    pub fn window_attributes(_option_keys_as_alt: (bool, bool)) -> WindowAttributes {
        Window::default_attributes()
    }

    #[cfg(target_os = "macos")]
    pub fn window_attributes(option_keys_as_alt: (bool, bool)) -> WindowAttributes {
        use winit::platform::macos::{OptionAsAlt, WindowAttributesExtMacOS};
        Window::default_attributes().with_option_as_alt(match option_keys_as_alt {
            (false, false) => OptionAsAlt::None,
            (true, false) => OptionAsAlt::OnlyLeft,
            (false, true) => OptionAsAlt::OnlyRight,
            (true, true) => OptionAsAlt::Both,
        })
    }

    pub struct SystemClipboard(arboard::Clipboard);

    impl SystemClipboard {
        pub fn early(_: &Arc<Window>) -> Option<Self> {
            None
        }

        pub fn open() -> Result<Self, arboard::Error> {
            arboard::Clipboard::new().map(Self)
        }

        pub fn read(&mut self, _primary: bool) -> Result<String, String> {
            self.0.get_text().map_err(|error| error.to_string())
        }

        pub fn write(&mut self, text: String, _primary: bool) -> Result<(), arboard::Error> {
            self.0.set_text(text)
        }
    }
}

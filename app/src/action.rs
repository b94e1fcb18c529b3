//! Every command that a key or a button can give, in one table.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    FocusAgent,
    HideAgent,
    NewChat,
    Approve,
    Deny,
    Close,
    Copy,
    Paste,
    PastePrimary,
    SelectAll,
    Find,
    CopyMode,
    ScrollPageUp,
    ScrollPageDown,
    ScrollToTop,
    ScrollToBottom,
    FontLarger,
    FontSmaller,
    FontReset,
}

pub struct ActionInfo {
    pub action: Action,
    /// As written under `[keys]`.
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub mac_keys: &'static [&'static str],
}

const fn info(
    action: Action,
    name: &'static str,
    keys: &'static [&'static str],
    mac_keys: &'static [&'static str],
) -> ActionInfo {
    ActionInfo { action, name, keys, mac_keys }
}

#[rustfmt::skip]
pub const ACTIONS: &[ActionInfo] = &[
    info(Action::FocusAgent, "focus-agent", &["ctrl+shift+i"], &["cmd+i"]),
    info(Action::HideAgent, "hide-agent", &[], &[]),
    info(Action::NewChat, "new-chat", &[], &[]),
    info(Action::Approve, "approve", &["ctrl+shift+y"], &["cmd+y"]),
    info(Action::Deny, "deny", &["ctrl+shift+backspace"], &["cmd+shift+backspace"]),
    info(Action::Close, "close", &["ctrl+shift+w"], &["cmd+w"]),
    info(Action::Copy, "copy", &["ctrl+shift+c"], &["cmd+c"]),
    info(Action::Paste, "paste", &["ctrl+shift+v"], &["cmd+v"]),
    info(Action::PastePrimary, "paste-primary", &["shift+insert"], &[]),
    info(Action::SelectAll, "select-all", &["ctrl+shift+a"], &["cmd+a"]),
    info(Action::Find, "find", &["ctrl+shift+f"], &["cmd+f"]),
    info(Action::CopyMode, "copy-mode", &["ctrl+shift+m"], &["cmd+shift+m"]),
    info(Action::ScrollPageUp, "scroll-page-up", &["shift+pageup"], &["cmd+pageup"]),
    info(Action::ScrollPageDown, "scroll-page-down", &["shift+pagedown"], &["cmd+pagedown"]),
    info(Action::ScrollToTop, "scroll-to-top", &["shift+home"], &["cmd+home"]),
    info(Action::ScrollToBottom, "scroll-to-bottom", &["shift+end"], &["cmd+end"]),
    info(Action::FontLarger, "font-larger", &["ctrl+=", "ctrl+shift+=", "ctrl+plus"], &["cmd+=", "cmd+plus"]),
    info(Action::FontSmaller, "font-smaller", &["ctrl+-"], &["cmd+-"]),
    info(Action::FontReset, "font-reset", &["ctrl+0"], &["cmd+0"]),
];

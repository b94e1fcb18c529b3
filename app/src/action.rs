//! Every command that a key, the palette, a menu or a button can give, in one table.

use crate::workspace::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    FocusAgent,
    HideAgent,
    NewChat,
    AskAboutCommand,
    Approve,
    Deny,
    Palette,
    NewWindow,
    NewTab,
    ReopenTab,
    RenameTab,
    NextTab,
    PreviousTab,
    MoveTabLeft,
    MoveTabRight,
    /// From zero. One beyond the last means the last.
    GoToTab(u8),
    SplitRight,
    SplitDown,
    FocusSplit(Side),
    ResizeSplit(Side),
    ZoomSplit,
    Close,
    CloseTab,
    Quit,
    Copy,
    Paste,
    PastePrimary,
    SelectAll,
    SelectOutput,
    CopyOutput,
    Find,
    CopyMode,
    PreviousPrompt,
    NextPrompt,
    ScrollPageUp,
    ScrollPageDown,
    ScrollToTop,
    ScrollToBottom,
    FontLarger,
    FontSmaller,
    FontReset,
    Fullscreen,
    ChooseTheme,
    OpenSettings,
}

pub struct ActionInfo {
    pub action: Action,
    /// As written under `[keys]`.
    pub name: &'static str,
    pub title: &'static str,
    /// The default keys, with spaces between.
    pub keys: &'static str,
    pub mac_keys: &'static str,
}

const fn info(
    action: Action,
    name: &'static str,
    title: &'static str,
    keys: &'static str,
    mac_keys: &'static str,
) -> ActionInfo {
    ActionInfo { action, name, title, keys, mac_keys }
}

#[rustfmt::skip]
pub const ACTIONS: &[ActionInfo] = {
    use Action::*;
    &[
        info(FocusAgent, "focus-agent", "Go to the agent, or back", "ctrl+shift+i", "cmd+i"),
        info(AskAboutCommand, "ask-about-command", "Ask the agent about this command", "", ""),
        info(HideAgent, "hide-agent", "Hide the agent", "", ""),
        info(NewChat, "new-chat", "New chat", "", ""),
        info(Approve, "approve", "Approve the card", "ctrl+shift+y", "cmd+y"),
        info(Deny, "deny", "Deny the card", "ctrl+shift+backspace", "cmd+shift+backspace"),
        info(NewTab, "new-tab", "New tab", "ctrl+shift+t", "cmd+t"),
        info(NewWindow, "new-window", "New window", "ctrl+shift+n", "cmd+n"),
        info(SplitRight, "split-right", "Split right", "ctrl+shift+o", "cmd+d"),
        info(SplitDown, "split-down", "Split down", "ctrl+shift+d", "cmd+shift+d"),
        info(ChooseTheme, "choose-theme", "Choose a theme", "", ""),
        info(OpenSettings, "open-settings", "Open the settings file", "ctrl+,", "cmd+,"),
        info(Palette, "palette", "All commands", "ctrl+shift+p", "cmd+shift+p"),
        info(Find, "find", "Find", "ctrl+shift+f", "cmd+f"),
        info(Copy, "copy", "Copy", "ctrl+shift+c", "cmd+c"),
        info(Paste, "paste", "Paste", "ctrl+shift+v", "cmd+v"),
        info(PastePrimary, "paste-primary", "Paste the primary selection", "shift+insert", ""),
        info(SelectAll, "select-all", "Select all", "ctrl+shift+a", "cmd+a"),
        info(SelectOutput, "select-output", "Select the command's output", "", ""),
        info(CopyOutput, "copy-output", "Copy the command's output", "", ""),
        info(CopyMode, "copy-mode", "Copy mode", "ctrl+shift+m", "cmd+shift+m"),
        info(PreviousPrompt, "previous-prompt", "Go to the previous prompt", "ctrl+shift+up", "cmd+up"),
        info(NextPrompt, "next-prompt", "Go to the next prompt", "ctrl+shift+down", "cmd+down"),
        info(ScrollPageUp, "scroll-page-up", "Scroll up a page", "shift+pageup", "cmd+pageup"),
        info(ScrollPageDown, "scroll-page-down", "Scroll down a page", "shift+pagedown", "cmd+pagedown"),
        info(ScrollToTop, "scroll-to-top", "Scroll to the top", "shift+home", "cmd+home"),
        info(ScrollToBottom, "scroll-to-bottom", "Scroll to the bottom", "shift+end", "cmd+end"),
        info(NextTab, "next-tab", "Next tab", "ctrl+tab ctrl+pagedown", "ctrl+tab cmd+shift+]"),
        info(PreviousTab, "previous-tab", "Previous tab", "ctrl+shift+tab ctrl+pageup", "ctrl+shift+tab cmd+shift+["),
        info(MoveTabLeft, "move-tab-left", "Move the tab left", "ctrl+shift+pageup", "cmd+shift+pageup"),
        info(MoveTabRight, "move-tab-right", "Move the tab right", "ctrl+shift+pagedown", "cmd+shift+pagedown"),
        info(RenameTab, "rename-tab", "Rename the tab", "", ""),
        info(ReopenTab, "reopen-tab", "Reopen the last closed tab", "ctrl+shift+z", "cmd+shift+t"),
        info(FocusSplit(Side::Left), "focus-left", "Go to the split on the left", "alt+shift+left ctrl+shift+h", "cmd+alt+left"),
        info(FocusSplit(Side::Right), "focus-right", "Go to the split on the right", "alt+shift+right ctrl+shift+l", "cmd+alt+right"),
        info(FocusSplit(Side::Up), "focus-up", "Go to the split above", "alt+shift+up ctrl+shift+k", "cmd+alt+up"),
        info(FocusSplit(Side::Down), "focus-down", "Go to the split below", "alt+shift+down ctrl+shift+j", "cmd+alt+down"),
        info(ResizeSplit(Side::Left), "resize-left", "Move the divider left", "ctrl+super+shift+left", "cmd+ctrl+left"),
        info(ResizeSplit(Side::Right), "resize-right", "Move the divider right", "ctrl+super+shift+right", "cmd+ctrl+right"),
        info(ResizeSplit(Side::Up), "resize-up", "Move the divider up", "ctrl+super+shift+up", "cmd+ctrl+up"),
        info(ResizeSplit(Side::Down), "resize-down", "Move the divider down", "ctrl+super+shift+down", "cmd+ctrl+down"),
        info(ZoomSplit, "zoom-split", "Zoom the split", "ctrl+shift+enter", "cmd+shift+enter"),
        info(FontLarger, "font-larger", "Larger text", "ctrl+= ctrl+shift+= ctrl+plus", "cmd+= cmd+plus"),
        info(FontSmaller, "font-smaller", "Smaller text", "ctrl+-", "cmd+-"),
        info(FontReset, "font-reset", "Text at its usual size", "ctrl+0", "cmd+0"),
        info(Fullscreen, "fullscreen", "Full screen", "ctrl+shift+f11", "cmd+ctrl+f"),
        info(Close, "close", "Close the pane", "ctrl+shift+w", "cmd+w"),
        info(CloseTab, "close-tab", "Close the tab", "", "cmd+alt+w"),
        info(Quit, "quit", "Quit", "ctrl+shift+q", "cmd+q"),
        info(GoToTab(0), "tab-1", "Go to tab 1", "alt+1", "cmd+1"),
        info(GoToTab(1), "tab-2", "Go to tab 2", "alt+2", "cmd+2"),
        info(GoToTab(2), "tab-3", "Go to tab 3", "alt+3", "cmd+3"),
        info(GoToTab(3), "tab-4", "Go to tab 4", "alt+4", "cmd+4"),
        info(GoToTab(4), "tab-5", "Go to tab 5", "alt+5", "cmd+5"),
        info(GoToTab(5), "tab-6", "Go to tab 6", "alt+6", "cmd+6"),
        info(GoToTab(6), "tab-7", "Go to tab 7", "alt+7", "cmd+7"),
        info(GoToTab(7), "tab-8", "Go to tab 8", "alt+8", "cmd+8"),
        info(GoToTab(u8::MAX), "last-tab", "Go to the last tab", "alt+9", "cmd+9"),
    ]
};

impl Action {
    pub fn title(self) -> &'static str {
        ACTIONS.iter().find(|info| info.action == self).map_or("", |info| info.title)
    }

    /// Whether holding its key does it again.
    pub fn repeats(self) -> bool {
        use Action::*;
        let scrolls = matches!(self, PreviousPrompt | NextPrompt | ScrollPageUp | ScrollPageDown);
        scrolls
            || matches!(
                self,
                NextTab | PreviousTab | ResizeSplit(_) | FontLarger | FontSmaller | Paste
            )
    }
}

//! Which keys give which actions: the defaults, changed by `[keys]` in the settings.

use std::collections::BTreeMap;

use pillion_term::input::KeyEvent;
use serde::Deserialize;

use super::chord::Chord;
use crate::action::{ACTIONS, Action};
use crate::platform;

#[derive(Clone, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub struct Bindings(Vec<(Chord, Action)>);

impl Bindings {
    fn defaults(mac: bool) -> Self {
        let bindings = ACTIONS.iter().flat_map(|info| {
            let keys = if mac { info.mac_keys } else { info.keys };
            keys.iter().map(|key| (key.parse().expect("the defaults are tested"), info.action))
        });
        Self(bindings.collect())
    }

    pub fn action(&self, event: &KeyEvent) -> Option<Action> {
        let pressed = Chord::of(event);
        self.0.iter().find(|(chord, _)| *chord == pressed).map(|(_, action)| *action)
    }

    /// The action's key as it is shown, or nothing.
    pub fn label(&self, wanted: Action) -> String {
        let binding = self.0.iter().find(|(_, action)| *action == wanted);
        binding.map(|(chord, _)| chord.to_string()).unwrap_or_default()
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self::defaults(platform::IS_MAC)
    }
}

impl TryFrom<BTreeMap<String, String>> for Bindings {
    type Error = String;

    fn try_from(changes: BTreeMap<String, String>) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (key, name) in changes {
            let chord = key.parse()?;
            bindings.0.retain(|(other, _)| *other != chord);
            match ACTIONS.iter().find(|info| info.name == name) {
                Some(info) => bindings.0.insert(0, (chord, info.action)),
                None if name == "none" => {}
                None => {
                    return Err(format!("{key:?} is bound to {name:?}, which is not an action"));
                }
            }
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use pillion_term::input::{Key, Modifiers};

    use super::*;

    const BOTH: Modifiers = Modifiers::CONTROL.union(Modifiers::SHIFT);

    #[test]
    fn no_default_takes_a_key_that_programs_need_or_one_that_is_taken() {
        for Bindings(defaults) in [Bindings::defaults(false), Bindings::defaults(true)] {
            for (Chord { modifiers, key }, action) in &defaults {
                let is_letter = matches!(key, Key::Character('a'..='z' | ' '));
                assert!(!modifiers.is_empty() && !modifiers.contains(Modifiers::ALT), "{action:?}");
                assert!(!(is_letter && *modifiers == Modifiers::CONTROL), "{action:?}");
                assert!(!(*modifiers == BOTH && matches!(key, Key::Character('u' | 'e' | ' '))));
                let same = defaults
                    .iter()
                    .filter(|(other, _)| (other.modifiers, other.key) == (*modifiers, *key));
                assert_eq!(same.count(), 1, "{action:?}");
            }
        }
    }

    #[test]
    fn keys_can_be_rebound_and_given_back() {
        let changes =
            [("Ctrl+Shift+I", "none"), ("alt + f2", "focus-agent"), ("ctrl+shift+j", "copy")];
        let bindings =
            Bindings::try_from(BTreeMap::from(changes.map(|(k, v)| (k.into(), v.into())))).unwrap();
        assert_eq!(bindings.action(&KeyEvent::press(Key::Character('i'), BOTH)), None);
        assert_eq!(
            bindings.action(&KeyEvent::press(Key::Function(2), Modifiers::ALT)),
            Some(Action::FocusAgent)
        );
        let russian =
            KeyEvent { us_layout: Some('j'), ..KeyEvent::press(Key::Character('о'), BOTH) };
        assert_eq!(bindings.action(&russian), Some(Action::Copy));
        assert_eq!(bindings.label(Action::Copy), "Ctrl+Shift+J");
    }

    #[test]
    fn the_manual_lists_every_action() {
        let manual = include_str!("../../../docs/keys.md");
        ACTIONS.iter().for_each(|info| {
            assert!(manual.contains(&format!("`{}`", info.name)), "{}", info.name)
        });
    }
}

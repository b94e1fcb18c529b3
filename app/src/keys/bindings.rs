//! Which keys give which actions: the defaults, changed by `[keys]` in the settings.

use std::collections::BTreeMap;

use pillion_term::input::KeyEvent;
use serde::{Deserialize, Serialize};

use super::chord::Chord;
use crate::action::{ACTIONS, Action};
use crate::platform;

type Changes = BTreeMap<String, String>;

#[derive(Clone, Deserialize, Serialize)]
#[serde(try_from = "Changes", into = "Changes")]
pub struct Bindings {
    bound: Vec<(Chord, Action)>,
    changes: Changes,
}

impl From<Bindings> for Changes {
    fn from(bindings: Bindings) -> Self {
        bindings.changes
    }
}

impl Bindings {
    fn defaults(mac: bool) -> Self {
        let bindings = ACTIONS.iter().flat_map(|info| {
            let keys = if mac { info.mac_keys } else { info.keys };
            keys.split_whitespace()
                .map(|key| (key.parse().expect("the defaults are tested"), info.action))
        });
        Self { bound: bindings.collect(), changes: Changes::new() }
    }

    pub fn action(&self, event: &KeyEvent) -> Option<Action> {
        let pressed = Chord::of(event);
        self.bound.iter().find(|(chord, _)| *chord == pressed).map(|(_, action)| *action)
    }

    /// The action's key as it is shown, or nothing.
    pub fn label(&self, wanted: Action) -> String {
        let binding = self.bound.iter().find(|(_, action)| *action == wanted);
        binding.map(|(chord, _)| chord.to_string()).unwrap_or_default()
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self::defaults(platform::IS_MAC)
    }
}

impl TryFrom<Changes> for Bindings {
    type Error = String;

    fn try_from(changes: Changes) -> Result<Self, String> {
        let mut bindings = Self { changes: changes.clone(), ..Self::default() };
        for (key, name) in changes {
            let chord = key.parse()?;
            bindings.bound.retain(|(other, _)| *other != chord);
            match ACTIONS.iter().find(|info| info.name == name) {
                Some(info) => bindings.bound.insert(0, (chord, info.action)),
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
        for Bindings { bound: defaults, .. } in
            [Bindings::defaults(false), Bindings::defaults(true)]
        {
            for (Chord { modifiers, key }, action) in &defaults {
                let is_letter = matches!(key, Key::Character('a'..='z' | ' '));
                assert!(
                    !modifiers.is_empty()
                        && !modifiers.contains(Modifiers::CONTROL | Modifiers::ALT),
                    "{action:?}"
                );
                assert!(
                    !(is_letter && [Modifiers::CONTROL, Modifiers::ALT].contains(modifiers)),
                    "{action:?}"
                );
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
    fn the_manual_has_a_current_row_for_every_action() {
        let manual = include_str!("../../../docs/keys.md");
        for info in ACTIONS {
            let keys = |keys: &str| {
                keys.split_whitespace().map(|key| format!("`{key}`")).collect::<Vec<_>>().join(" ")
            };
            let row = format!(
                "| `{}` | {} | {} | {} |",
                info.name,
                info.title,
                keys(info.keys),
                keys(info.mac_keys)
            );
            assert!(manual.contains(&row), "{row}");
        }
    }
}

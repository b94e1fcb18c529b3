//! The types that sinks accept, and the few ways to combine them that cannot add a secret.

use serde::Serialize;
use serde_json::Value;

/// Text that has passed the redactor, or that is part of Pillion itself.
///
/// ```compile_fail
/// let secret = String::from("hunter2");
/// let _ = pillion_agent::redact::Redacted::from(secret.as_str());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Redacted(pub(super) String);

impl From<&'static str> for Redacted {
    fn from(text: &'static str) -> Self {
        Self(text.to_owned())
    }
}

impl Redacted {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// This text, a blank line, and another.
    pub fn then(self, next: &Self) -> Self {
        if next.0.is_empty() { self } else { Self(format!("{}\n\n{}", self.0.trim_end(), next.0)) }
    }

    pub fn last_lines(self, count: usize) -> Self {
        let cut = self.0.rmatch_indices('\n').nth(count.saturating_sub(1));
        Self(self.0[cut.map_or(0, |(at, _)| at + 1)..].to_owned())
    }

    /// The head and the tail, within about `max_bytes`. Errors come last, so the tail is longer.
    pub fn clipped(self, max_bytes: usize) -> Self {
        if self.0.len() <= max_bytes {
            return self;
        }
        let head = self.0.floor_char_boundary(max_bytes / 4);
        let tail = self.0.ceil_char_boundary(self.0.len() - max_bytes * 3 / 4);
        Self(format!("{}\n[{} bytes left out]\n{}", &self.0[..head], tail - head, &self.0[tail..]))
    }
}

/// JSON in which every string is redacted. Fields keep their order, and empty ones are left out.
pub struct Json(Option<String>);

impl Json {
    pub fn object(fields: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        let field =
            |(name, value): (&str, Self)| Some(format!("{}:{}", Value::from(name), value.0?));
        Self(Some(format!(
            "{{{}}}",
            fields.into_iter().filter_map(field).collect::<Vec<_>>().join(",")
        )))
    }

    pub fn array(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<String> = items.into_iter().filter_map(|item| item.0).collect();
        Self((!items.is_empty()).then(|| format!("[{}]", items.join(","))))
    }

    pub fn number(number: impl Into<serde_json::Number>) -> Self {
        Self(Some(number.into().to_string()))
    }
}

impl From<Json> for Redacted {
    fn from(json: Json) -> Self {
        Self(json.0.unwrap_or_default())
    }
}

impl From<Redacted> for Json {
    fn from(text: Redacted) -> Self {
        Self(Some(Value::from(text.0).to_string()))
    }
}

impl From<&'static str> for Json {
    fn from(text: &'static str) -> Self {
        Redacted::from(text).into()
    }
}

impl From<bool> for Json {
    fn from(flag: bool) -> Self {
        Self(Some(flag.to_string()))
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self(None), Into::into)
    }
}

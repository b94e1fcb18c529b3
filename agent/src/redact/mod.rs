//! The one way out. Everything that a model is sent passes here first, whole, before any of it
//! is cut.

mod rules;
mod text;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::Write;

use parking_lot::Mutex;
pub use text::{Json, Redacted};

/// How every placeholder starts.
pub const PLACEHOLDER: &str = "[REDACTED:";
/// A shorter value would be found in ordinary text too.
const MIN_KNOWN_BYTES: usize = 8;

#[derive(Default)]
pub struct Redactor {
    known: Vec<String>,
    /// The same secret keeps its placeholder, so that a model can still tell two apart.
    placeholders: Mutex<HashMap<String, String>>,
}

impl Redactor {
    /// Also knows the values of those variables whose names say that they are secret.
    pub fn new(variables: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut redactor = Self::default();
        let secrets =
            variables.into_iter().filter(|(name, value)| rules::is_secret_variable(name, value));
        secrets.for_each(|(_, value)| redactor.know(&value));
        redactor
    }

    /// Hides this value wherever it appears.
    pub fn know(&mut self, secret: &str) {
        if secret.len() >= MIN_KNOWN_BYTES {
            self.known.push(secret.to_owned());
        }
    }

    /// How many different secrets have been hidden.
    pub fn count(&self) -> usize {
        self.placeholders.lock().len()
    }

    pub fn redact(&self, text: &str) -> Redacted {
        let known = self.known.iter().flat_map(|secret| text.match_indices(secret.as_str()));
        let known = known.map(|(start, secret)| (start..start + secret.len(), "secret"));
        let mut secrets: Vec<_> = rules::find(text).chain(known).collect();
        secrets.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        secrets.dedup_by(|(next, _), (kept, _)| {
            let overlaps = next.start < kept.end;
            kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
            overlaps
        });

        let mut placeholders = self.placeholders.lock();
        let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
        for (range, kind) in secrets {
            let number = placeholders.len() + 1;
            let placeholder = placeholders.entry(text[range.clone()].to_owned());
            let placeholder =
                placeholder.or_insert_with(|| format!("{PLACEHOLDER}{kind}-{number}]"));
            let _ = write!(result, "{}{placeholder}", &text[copied..range.start]);
            copied = range.end;
        }
        Redacted(result + &text[copied..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redact(text: &str) -> String {
        Redactor::default().redact(text).0
    }

    #[test]
    fn secrets_are_hidden_and_their_surroundings_kept() {
        let key = "FAKEfake0123456789FAKEfake0123456789";
        let cases = [
            ("remote: ghp_KEY failed", "remote: [REDACTED:github-token-1] failed"),
            ("sk-proj-KEY", "[REDACTED:api-key-1]"),
            ("postgres://app:p@ss@db/x", "postgres://app:[REDACTED:password-1]@db/x"),
            ("-H 'Authorization: Bearer KEY'", "-H 'Authorization: Bearer [REDACTED:token-1]'"),
            ("-H 'x-api-key: KEY' url", "-H 'x-api-key: [REDACTED:secret-1]' url"),
            ("curl -s -u me:hunter2 url", "curl -s -u me:[REDACTED:password-1] url"),
            ("export DB_PASSWORD='two words'", "export DB_PASSWORD='[REDACTED:secret-1]'"),
            ("AWS_SECRET_ACCESS_KEY=a/b+c1 x", "AWS_SECRET_ACCESS_KEY=[REDACTED:secret-1] x"),
            (r#"{"apiKey": "a\"b", "n": 1}"#, r#"{"apiKey": "[REDACTED:secret-1]", "n": 1}"#),
            ("db:\r\n  password: hunter2\r\n", "db:\r\n  password: [REDACTED:secret-1]\r\n"),
            ("/cb?access_token=abc123&x=1", "/cb?access_token=[REDACTED:secret-1]&x=1"),
            (
                "a\n-----BEGIN RSA PRIVATE KEY-----\nKEY0\n-----END RSA PRIVATE KEY-----\nb",
                "a\n[REDACTED:private-key-1]\nb",
            ),
        ];
        for (text, expected) in cases {
            let text = text.replace("KEY0", key).replace("_KEY ", &format!("_{key} "));
            let text =
                text.replace("-KEY", &format!("-{key}")).replace(" KEY'", &format!(" {key}'"));
            assert_eq!(redact(&text), expected);
        }
    }

    #[test]
    fn half_a_private_key_is_hidden_too() {
        let body = "FAKEfake0123456789FAKEfake0123456789\n".repeat(3);
        for text in [
            format!("-----BEGIN PRIVATE KEY-----\n{body}$ "),
            format!("{body}-----END PRIVATE KEY-----"),
        ] {
            assert!(!redact(&text).contains("FAKE"), "{text}");
        }
    }

    #[test]
    fn ordinary_output_is_left_alone() {
        let text = "commit 3f786850e387550fdab836ed7e6dc881de23001b\n\
                    id 123e4567-e89b-12d3-a456-426614174000 at 10.0.0.12:8080\n\
                    token = next()\nlet token = lexer.peek();\n    password: Option<String>,\n\
                    if token == other {\nmax_tokens=4096 PWD=/home/me TOKEN=$GH_TOKEN\n\
                    [sudo] password for me: \nhttps://example.com:8443/a@b\ntask-runner-configuration-file-name";
        assert_eq!(redact(text), text);
    }

    #[test]
    fn known_values_are_found_anywhere_and_keep_their_placeholder() {
        let variables =
            [("MY_TOKEN", "plain words"), ("SSH_KEY", "/home/me/key"), ("EDITOR", "vim -u NONE")];
        let redactor = Redactor::new(variables.map(|(name, value)| (name.into(), value.into())));
        let redacted = redactor.redact("plain words, /home/me/key, vim -u NONE, xplain wordsx");
        assert_eq!(
            redacted.0,
            "[REDACTED:secret-1], /home/me/key, vim -u NONE, x[REDACTED:secret-1]x"
        );
        assert_eq!(redactor.count(), 1);
    }
}

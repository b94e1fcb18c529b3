//! What a secret looks like.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

/// A name that says that its value is a secret.
const SECRET_NAME: &str = r"(?i:pass(?:word|wd|phrase)|[_-]pass|[_-]pwd|secret(?:[_-]?key(?:_base)?)?|token|credentials?|(?:api|access|private|auth|account|signing|encryption|master)[_-]?key)";

/// The secret is the first group that took part, or else the whole match.
struct Rule {
    kind: &'static str,
    pattern: Regex,
    accepts: fn(&str) -> bool,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let rule = |kind, pattern: &str, accepts| {
        let pattern = pattern.replace("NAME", SECRET_NAME).replace(r"\b", r"(?-u:\b)");
        let pattern = RegexBuilder::new(&pattern).multi_line(true).crlf(true).build();
        Rule { kind, pattern: pattern.expect("the patterns are tested"), accepts }
    };
    let any: fn(&str) -> bool = |_| true;
    let shaped = |kind, pattern| rule(kind, pattern, any);
    vec![
        // Either end of a key may have scrolled away or been cut off.
        shaped(
            "private-key",
            r"-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?:(?s:.*?)-----END [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----|(?:\s+[A-Za-z0-9+/=]{16,})*)",
        ),
        shaped(
            "private-key",
            r"(?:[A-Za-z0-9+/=]{4,}\s+)+-----END [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----",
        ),
        shaped("aws-key", r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b"),
        shaped("github-token", r"\b(?:gh[pousr]_[A-Za-z0-9]{36,}|github_pat_[A-Za-z0-9_]{22,})"),
        shaped("gitlab-token", r"\bglpat-[A-Za-z0-9_-]{20,}"),
        shaped(
            "slack-token",
            r"\bxox[abeprs]-[A-Za-z0-9-]{10,}|hooks\.slack\.com/services/([A-Za-z0-9/]{20,})",
        ),
        shaped(
            "api-key",
            r"\b(?:sk-|xai-|[sr]k_(?:live|test)_|gsk_|hf_|npm_|pypi-)[A-Za-z0-9_-]{24,}",
        ),
        shaped("api-key", r"\bAIza[A-Za-z0-9_-]{35}"),
        shaped("jwt", r"\beyJ[A-Za-z0-9_-]{8,}\.eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*"),
        rule("password", r"://[^\s/:@]*:([^\s/]+)@", is_literal),
        rule(
            "token",
            r#"(?i:authorization)["']?: *["']?(?i:bearer|basic|token) +([^\s"']+)"#,
            is_literal,
        ),
        rule("cookie", r#"(?i:cookie): *([^\s"'=]+=[^\r\n"']+)"#, is_literal),
        rule(
            "password",
            r#"(?:curl .*?(?:-u|--user) +["']?[^\s:]*:|--password +["']?)([^\s"'-][^\s"']*)"#,
            is_literal,
        ),
        rule(
            "secret",
            r#"NAME["']? *(?:=>|:=|[:=]) *(?:"((?:[^"\\\r\n]|\\.)+)"|'([^'\r\n]+)')"#,
            is_literal,
        ),
        rule("secret", r#"NAME=([^\s"'&;,]+)"#, is_bare_value),
        rule("secret", r#"NAME(?:: +| += +)([^\s"']+)(?: +#.*| *$|["'])"#, is_bare_value),
    ]
});

static VARIABLE_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!("(?:{SECRET_NAME}|_KEY)$")).expect("the pattern is tested")
});

/// Whether a value is spelled out, rather than a reference to one or already masked.
fn is_literal(value: &str) -> bool {
    let refers = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['{', '(']) || name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
    });
    !refers
        && !value.starts_with("{{")
        && !value.starts_with(super::PLACEHOLDER)
        && value.contains(|c| c != '*')
}

/// Whether an unquoted value is data, rather than code such as `next()` or `Option<String>,`.
fn is_bare_value(value: &str) -> bool {
    let is_code = value.ends_with([',', ';', '{', '(', '[', ')', '>'])
        || value.contains("::")
        || value.starts_with(['=', '`']);
    let is_keyword = ["true", "false", "null", "none", "string"]
        .iter()
        .any(|word| value.eq_ignore_ascii_case(word));
    value.len() >= 4 && is_literal(value) && !is_code && !is_keyword
}

/// The secrets in a text, with their kinds, in no order. They may overlap.
pub(super) fn find(text: &str) -> impl Iterator<Item = (Range<usize>, &'static str)> {
    RULES.iter().flat_map(move |rule| {
        rule.pattern.captures_iter(text).filter_map(move |found| {
            let secret = found.iter().skip(1).flatten().next().or(found.get(0))?;
            (rule.accepts)(secret.as_str()).then_some((secret.range(), rule.kind))
        })
    })
}

pub(super) fn is_secret_variable(name: &str, value: &str) -> bool {
    VARIABLE_NAME.is_match(name) && !std::path::Path::new(value).is_absolute()
}

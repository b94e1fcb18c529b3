//! Why a request failed, in sentences that say what to do.

use reqwest::StatusCode;
use serde_json::Value;

const MAX_DETAIL_BYTES: usize = 400;

/// Each follows the provider's name.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ProviderError {
    #[error("cannot be reached at {url}: {reason}. Check that it is running, and its base_url.")]
    Unreachable { url: String, reason: String },
    #[error("sent nothing for {0} seconds. Try again, or raise its timeout_seconds.")]
    Silent(u64),
    #[error("answered {status}{}{}", detail(.message), remedy(*.status))]
    Status { status: StatusCode, message: String },
    #[error("reported an error{}", detail(.0))]
    Reported(String),
    #[error("answered with something that is not a Chat Completions stream. Check its base_url.")]
    NotAStream,
    #[error("stopped in the middle of its answer. No command from it was run.")]
    CutOff,
    #[error("cut its answer short ({0}). No command from it was run.")]
    Unfinished(String),
    #[error("sent an empty answer. Try again, or choose another model.")]
    Empty,
    #[error("sent more than 64 MiB for one answer, so it was cut off.")]
    TooLong,
}

fn detail(message: &str) -> String {
    let message =
        message[..message.floor_char_boundary(MAX_DETAIL_BYTES)].trim().trim_end_matches('.');
    if message.is_empty() { ".".into() } else { format!(": {message}.") }
}

fn remedy(status: StatusCode) -> &'static str {
    match status.as_u16() {
        300..=399 | 405 => " Check its base_url.",
        401 | 403 => " Check its api_key.",
        402 => " Check the account's balance.",
        404 => " Check the model's name and the base_url.",
        408 | 429 | 500.. => " Try again in a moment.",
        _ => "",
    }
}

/// The sentence in an error object, in any of the shapes that servers use.
pub(super) fn message_in(body: &Value) -> Option<String> {
    let places = [&body["error"]["message"], &body["error"], &body["message"], &body["detail"]];
    places.into_iter().find_map(Value::as_str).map(String::from)
}

/// The innermost cause, which is the one that a person can act on.
pub(super) fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

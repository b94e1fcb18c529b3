//! The sequences with which a shell tells what it is doing: OSC 133 and OSC 7.

use percent_encoding::percent_decode_str;

#[derive(Debug, PartialEq)]
pub(super) enum Mark {
    PromptStart {
        continuation: bool,
    },
    InputStart,
    CommandStart {
        text: Option<String>,
    },
    CommandEnd {
        exit_code: Option<i32>,
    },
    /// Our hooks' answer to `SET_LINE_ASIDE`.
    LineSetAside {
        was_empty: bool,
    },
}

impl Mark {
    /// Reads the body of an OSC 133. Returns the nonce too, if the mark carries one.
    pub fn parse(body: &str) -> Option<(Self, Option<&str>)> {
        let mut fields = body.split(';');
        let kind = fields.next()?;
        let option = |name: &str| {
            fields.clone().find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
        };
        let mark = match kind {
            "A" | "P" => Self::PromptStart { continuation: matches!(option("k"), Some("s" | "c")) },
            "B" => Self::InputStart,
            "C" => Self::CommandStart { text: option("cmdline_url").map(decode) },
            "D" => Self::CommandEnd {
                exit_code: fields.clone().next().and_then(|code| code.parse().ok()),
            },
            "S" => Self::LineSetAside { was_empty: option("length") == Some("0") },
            _ => return None,
        };
        Some((mark, option("pillion")))
    }
}

/// A shell's working folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Folder {
    /// Empty if the shell named none.
    pub host: String,
    pub path: String,
}

impl Folder {
    /// Reads the body of an OSC 7.
    pub(super) fn parse(url: &str) -> Option<Self> {
        let address = url.strip_prefix("file://")?;
        let (host, path) = address.split_at(address.find('/')?);
        Some(Self { host: decode(host), path: decode(path) })
    }
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

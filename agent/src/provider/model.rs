//! The model that the settings name, with all that is needed to reach it.

use std::collections::BTreeMap;
use std::time::Duration;

use reqwest::Url;
use reqwest::header::HeaderValue;

use crate::settings::{AgentSettings, Protocol, ProviderSettings};
use crate::variables::Variables;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error("agent.model is {0:?}, but it has to be PROVIDER/MODEL.")]
    NoSlash(String),
    #[error("agent.model names the provider {0:?}, but there is no [providers.{0}].")]
    NoProvider(String),
    #[error("providers.{provider}.{key}: {reason}.")]
    Invalid { provider: String, key: &'static str, reason: String },
}

/// It has no `Debug`, since it holds a key.
pub struct Model {
    pub(super) provider: String,
    pub(super) name: String,
    pub(super) protocol: Protocol,
    pub(super) base_url: Url,
    pub(super) key: Option<String>,
    pub(super) silence: Duration,
}

impl Model {
    pub fn from_settings(
        agent: &AgentSettings,
        providers: &BTreeMap<String, ProviderSettings>,
        variables: &Variables,
    ) -> Result<Self, SetupError> {
        let model = agent.model.as_deref().unwrap_or_default();
        let halves = model
            .split_once('/')
            .filter(|(provider, name)| !provider.is_empty() && !name.is_empty());
        let (provider, name) = halves.ok_or_else(|| SetupError::NoSlash(model.into()))?;
        let settings =
            providers.get(provider).ok_or_else(|| SetupError::NoProvider(provider.into()))?;
        let invalid = |key, reason| SetupError::Invalid { provider: provider.into(), key, reason };

        let base_url = Url::parse(settings.base_url.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let base_url = base_url.ok_or_else(|| {
            invalid("base_url", "it has to start with http:// or https://".into())
        })?;
        let key = match (&settings.api_key, &settings.api_key_file) {
            (Some(_), Some(_)) => {
                Err(invalid("api_key", "set it or api_key_file, not both".into()))
            }
            (Some(key), None) => variables.expand(key).map_err(|reason| invalid("api_key", reason)),
            (None, Some(path)) => {
                read_key(path, variables).map_err(|reason| invalid("api_key_file", reason))
            }
            (None, None) => Ok(String::new()),
        }?;
        let key = key.trim();
        if !key.is_ascii() || HeaderValue::from_str(key).is_err() {
            return Err(invalid(
                "api_key",
                "the key holds a line break or a character outside ASCII".into(),
            ));
        }
        Ok(Self {
            provider: provider.into(),
            name: name.into(),
            protocol: settings.protocol,
            base_url,
            key: (!key.is_empty()).then(|| key.to_owned()),
            silence: Duration::from_secs(settings.timeout_seconds.get().into()),
        })
    }

    pub(crate) fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }
}

fn read_key(path: &str, variables: &Variables) -> Result<String, String> {
    let path = variables.expand(&shellexpand::tilde(path))?;
    let bytes = std::fs::read(&path).map_err(|error| format!("cannot read {path}: {error}"))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

//! Sends a conversation to a model and streams its reply.

mod chat_completions;
mod error;
mod message;
mod model;

use std::time::Duration;

use error::ProviderError;
use futures_util::{StreamExt, TryStreamExt};
pub use message::Usage;
pub(crate) use message::{Message, Reply, ToolCall, ToolSpec};
pub use model::{Model, SetupError};
use reqwest::{Method, RequestBuilder};
use sse_stream::SseByteStream;

use crate::settings::Protocol;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_STREAM_BYTES: usize = 64 << 20;
const MAX_ERROR_BYTES: usize = 64 << 10;

pub(crate) struct Provider {
    model: Model,
    client: Option<reqwest::Client>,
}

/// Asks for the list of models, which proves the address and the key at no cost. It blocks.
pub fn check_provider(model: Model) -> Result<(), String> {
    let mut provider = Provider::new(Model { silence: CONNECT_TIMEOUT, ..model });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let result = runtime.map_err(|error| error.to_string())?.block_on(async {
        let response = provider.request(Method::GET, "models")?.send().await;
        match response.map_err(|error| provider.unreachable(&error))?.status() {
            status if status.is_success() => Ok(()),
            status => Err(ProviderError::Status { status, message: String::new() }),
        }
    });
    result.map_err(|error| provider.blame(error))
}

impl Provider {
    pub fn new(model: Model) -> Self {
        Self { model, client: None }
    }

    /// Fills `reply` as it arrives, and shows each new piece of text to `on_text`. Dropping the
    /// future closes the connection. The error is a sentence for the user.
    pub async fn stream(
        &mut self,
        messages: &[Message],
        tools: &[ToolSpec],
        reply: &mut Reply,
        on_text: impl FnMut(&str),
    ) -> Result<Usage, String> {
        let result = match self.send(messages, tools).await {
            Ok(response) => self.read(response, reply, on_text).await,
            Err(error) => Err(error),
        };
        result.map_err(|error| self.blame(error))
    }

    async fn send(
        &mut self,
        messages: &[Message],
        tools: &[ToolSpec],
    ) -> Result<reqwest::Response, ProviderError> {
        let Protocol::ChatCompletions = self.model.protocol;
        let body = chat_completions::request(&self.model.name, messages, tools);
        let request = self.request(Method::POST, chat_completions::PATH)?.json(&body);
        let mut response = request.send().await.map_err(|error| self.unreachable(&error))?;

        let (status, kind) =
            (response.status(), response.headers().get(reqwest::header::CONTENT_TYPE));
        if status.is_success()
            && kind.is_none_or(|kind| kind.as_bytes().starts_with(b"text/event-stream"))
        {
            return Ok(response);
        }
        let mut body = Vec::new();
        while body.len() < MAX_ERROR_BYTES
            && let Ok(Some(chunk)) = response.chunk().await
        {
            body.extend_from_slice(&chunk);
        }
        let message = serde_json::from_slice(&body).ok().as_ref().and_then(error::message_in);
        Err(match message {
            _ if !status.is_success() => {
                ProviderError::Status { status, message: message.unwrap_or_default() }
            }
            Some(message) => ProviderError::Reported(message),
            None => ProviderError::NotAStream,
        })
    }

    fn request(&mut self, method: Method, path: &str) -> Result<RequestBuilder, ProviderError> {
        let mut url = self.model.base_url.clone();
        url.set_path(&format!("{}/{path}", url.path().trim_end_matches('/')));
        let client = match self.client.take() {
            Some(client) => client,
            None => self.connect().map_err(|error| self.unreachable(&error))?,
        };
        let request = self.client.insert(client).request(method, url);
        Ok(self.model.key.iter().fold(request, RequestBuilder::bearer_auth))
    }

    fn blame(&self, error: ProviderError) -> String {
        format!("The provider “{}” {error}", self.model.provider)
    }

    fn connect(&self) -> reqwest::Result<reqwest::Client> {
        // A redirect would take the key and the conversation to a host that the user never named.
        let mut client = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(self.model.silence);
        let host = self.model.base_url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        if host == "localhost" || host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback()) {
            client = client.no_proxy();
        }
        if self.model.base_url.scheme() == "http" {
            // Reading the system's certificates is slow, and fails where there are none.
            client = client.tls_certs_only([]);
        }
        client.build()
    }

    fn unreachable(&self, error: &reqwest::Error) -> ProviderError {
        if error.is_timeout() && !error.is_connect() {
            return ProviderError::Silent(self.model.silence.as_secs());
        }
        let url = self.model.base_url.origin().ascii_serialization();
        ProviderError::Unreachable { url, reason: error::root_cause(error) }
    }

    async fn read(
        &self,
        response: reqwest::Response,
        reply: &mut Reply,
        mut on_text: impl FnMut(&str),
    ) -> Result<Usage, ProviderError> {
        let mut total = 0;
        let bytes = response.bytes_stream().map(|chunk| match chunk {
            Ok(chunk) => {
                total += chunk.len();
                if total > MAX_STREAM_BYTES { Err(ProviderError::TooLong) } else { Ok(chunk) }
            }
            Err(error) if error.is_timeout() => {
                Err(ProviderError::Silent(self.model.silence.as_secs()))
            }
            Err(_) => Err(ProviderError::CutOff),
        });
        let mut events = std::pin::pin!(SseByteStream::new(bytes).map_err(|error| match error {
            sse_stream::Error::Body(cause) =>
                cause.downcast().map_or(ProviderError::CutOff, |cause| *cause),
            _ => ProviderError::NotAStream,
        }));
        let mut decoder = chat_completions::Decoder::default();
        while !decoder.done
            && let Some(event) = events.try_next().await?
        {
            let shown = reply.text.len();
            if let Some(data) = event.data.filter(|data| !data.is_empty()) {
                decoder.event(&data, reply)?;
            }
            if reply.text.len() > shown {
                on_text(&reply.text[shown..]);
            }
        }
        decoder.finish(reply)
    }
}

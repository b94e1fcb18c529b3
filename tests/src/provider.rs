//! A Chat Completions server on loopback, whose every answer the test gives by hand.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::{PATIENCE, wait_for};

pub struct Provider {
    listener: TcpListener,
}

impl Default for Provider {
    fn default() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        Self { listener }
    }
}

impl Provider {
    pub fn base_url(&self) -> String {
        format!("http://{}/v1", self.listener.local_addr().unwrap())
    }

    pub fn has_request(&self) -> bool {
        self.listener.accept().is_ok()
    }

    /// Like the real service, it refuses a conversation in which a call has no result.
    #[track_caller]
    pub fn next_request(&self) -> Exchange {
        let (stream, _) = wait_for("a request to the provider", || self.listener.accept().ok());
        stream.set_nonblocking(false).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut reader = BufReader::new(&stream);
        let head: Vec<String> = reader
            .by_ref()
            .lines()
            .map(Result::unwrap)
            .take_while(|line| !line.is_empty())
            .collect();
        let length =
            head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let body: Value = serde_json::from_reader(reader.take(length.unwrap())).unwrap();

        let messages = body["messages"].as_array().unwrap();
        for (index, message) in messages.iter().enumerate() {
            for (offset, call) in message["tool_calls"].as_array().into_iter().flatten().enumerate()
            {
                assert_eq!(
                    body["messages"][index + 1 + offset]["tool_call_id"],
                    call["id"],
                    "{body:#}"
                );
            }
        }
        Exchange { head, body, stream, streaming: false }
    }
}

/// One request, and the connection on which it waits for its answer.
pub struct Exchange {
    /// The request line and the headers.
    pub head: Vec<String>,
    pub body: Value,
    stream: TcpStream,
    streaming: bool,
}

impl Exchange {
    fn last_content(&self) -> &str {
        self.body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap()
    }

    /// The context that came with the last question, and the question.
    pub fn question(&self) -> (Value, &str) {
        let (context, question) = self.last_content().split_once("\n\n").unwrap();
        (serde_json::from_str::<Value>(context).unwrap()["terminal_context"].clone(), question)
    }

    /// The result of the last tool call.
    pub fn result(&self) -> Value {
        serde_json::from_str(self.last_content()).unwrap()
    }

    pub fn respond(mut self, status: &str, content_type: &str, body: &str) {
        let head =
            format!("HTTP/1.1 {status}\r\ncontent-type: {content_type}\r\nconnection: close\r\n");
        write!(self.stream, "{head}content-length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    /// Sends bytes of the event stream.
    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        if !std::mem::replace(&mut self.streaming, true) {
            self.raw(
                b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\n\r\n",
            );
        }
        self.stream.write_all(bytes).unwrap();
        self
    }

    pub fn event(&mut self, event: Value) -> &mut Self {
        self.raw(format!("data: {event}\n\n").as_bytes())
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.event(json!({"choices": [{"index": 0, "delta": {"content": text}}]}))
    }

    /// A tool call, with its arguments in two pieces.
    pub fn call(&mut self, index: usize, name: &str, arguments: Value) -> &mut Self {
        let arguments = arguments.to_string();
        let (start, end) = arguments.split_at(arguments.floor_char_boundary(arguments.len() / 2));
        let id = format!("call-{}-{index}", self.body["messages"].as_array().unwrap().len());
        let first =
            json!({"index": index, "id": id, "function": {"name": name, "arguments": start}});
        for call in [first, json!({"index": index, "function": {"arguments": end}})] {
            self.event(json!({"choices": [{"index": 0, "delta": {"tool_calls": [call]}}]}));
        }
        self
    }

    pub fn finish(&mut self, reason: &str) {
        self.event(json!({"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}));
        self.event(
            json!({"choices": [], "usage": {"prompt_tokens": 1050, "completion_tokens": 48}}),
        );
        self.raw(b"data: [DONE]\n\n");
    }

    pub fn answer(mut self, text: &str) {
        self.text(text).finish("stop");
    }

    pub fn propose(mut self, command: &str) {
        self.call(0, "run_command", json!({"command": command})).finish("tool_calls");
    }

    /// Waits for the client to close the connection.
    pub fn expect_hang_up(mut self) {
        let closed = self
            .stream
            .read(&mut [0])
            .map_or_else(|e| e.kind() == std::io::ErrorKind::ConnectionReset, |n| n == 0);
        assert!(closed, "the connection stayed open");
    }
}

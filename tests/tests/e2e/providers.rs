//! Providers that answer oddly, badly or not at all.

use pillion_agent::{AgentSettings, Entry, Model};
use pillion_tests::provider::{Exchange, Provider};
use pillion_tests::scratch::Home;
use serde_json::{Value, json};

use crate::rig::{KEY, Rig};

#[track_caller]
fn error(rig: &Rig) -> String {
    match rig.settled().pop() {
        Some(Entry::Error(message)) => {
            message.strip_prefix("The provider “mock” ").unwrap().to_owned()
        }
        other => panic!("no error, but {other:?}"),
    }
}

#[test]
fn bad_answers_give_a_sentence_and_leave_the_shell_alone() {
    fn proposal(request: &mut Exchange) -> &mut Exchange {
        request.call(0, "run_command", json!({"command": "touch never"}))
    }
    type Case = (fn(Exchange), &'static str);
    let cases: [Case; 9] = [
        (
            |r| {
                r.respond(
                    "401 Unauthorized",
                    "application/json",
                    &json!({"error": {"message": format!("Bad key {KEY}")}}).to_string(),
                )
            },
            "answered 401 Unauthorized: Bad key [REDACTED:secret-1]. Check its api_key.",
        ),
        (
            |r| r.respond("502 Bad Gateway", "text/html", "<h1>oops</h1>"),
            "answered 502 Bad Gateway. Try again in a moment.",
        ),
        (
            |r| r.respond("307 Temporary Redirect\r\nlocation: /v2", "text/plain", ""),
            "answered 307 Temporary Redirect. Check its base_url.",
        ),
        (
            |r| r.respond("200 OK", "text/html", "<html>"),
            "answered with something that is not a Chat Completions stream. Check its base_url.",
        ),
        (
            |mut r| _ = r.raw(b"data: {oops\n\n"),
            "answered with something that is not a Chat Completions stream. Check its base_url.",
        ),
        (
            |mut r| _ = r.event(json!({"error": {"message": "Overloaded"}})),
            "reported an error: Overloaded.",
        ),
        (
            |mut r| _ = proposal(&mut r),
            "stopped in the middle of its answer. No command from it was run.",
        ),
        (
            |mut r| proposal(&mut r).finish("length"),
            "cut its answer short (length). No command from it was run.",
        ),
        (|mut r| r.finish("stop"), "sent an empty answer. Try again, or choose another model."),
    ];
    let rig = Rig::new("bash");
    for (answer, expected) in cases {
        answer(rig.ask("hello"));
        assert_eq!(error(&rig), expected);
    }
    rig.agent.resume();
    assert_eq!(rig.provider.next_request().question().1, "hello", "the question is kept");
    assert_eq!((rig.text().as_str(), rig.agent.gate().card()), ("$", None));
}

#[test]
fn a_provider_that_is_down_or_silent_is_named() {
    let closed = Provider::default().base_url();
    let rig = Rig::start(Home::default(), &["bash"], json!({"base_url": closed}));
    rig.send("hello");
    assert!(error(&rig).starts_with(&format!(
        "cannot be reached at {}: Connection refused",
        closed.trim_end_matches("/v1")
    )));

    let rig = Rig::start(Home::default(), &["bash"], json!({"timeout_seconds": 1}));
    let mut request = rig.ask("hello");
    request.text("Well");
    assert_eq!(error(&rig), "sent nothing for 1 seconds. Try again, or raise its timeout_seconds.");
}

#[test]
fn a_stream_reads_the_same_byte_by_byte() {
    let calls = json!([
        {"id": "a", "function": {"name": "read_terminal", "arguments": ""}},
        {"id": "b", "function": {"name": "get_terminal_context", "arguments": "{}"}},
    ]);
    let deltas = [
        json!({"role": "assistant", "content": null, "reasoning_content": "hm"}),
        json!({"content": "é中🚀", "new": 1}),
        json!({"tool_calls": calls}),
    ];
    let events = deltas.map(|delta| {
        format!(": keep-alive\r\n\r\ndata: {}\r\n\r\n", json!({"choices": [{"delta": delta}]}))
    });
    let rig = Rig::new("bash");
    let mut request = rig.ask("hello");
    (events.concat() + "data: [DONE]\n\n").bytes().for_each(|byte| _ = request.raw(&[byte]));

    let echoed = &rig.provider.next_request().body["messages"][2];
    assert_eq!((&echoed["content"], &echoed["reasoning_content"]), (&json!("é中🚀"), &json!("hm")));
    assert_eq!(
        (&echoed["tool_calls"][0]["id"], &echoed["tool_calls"][1]["id"]),
        (&json!("a"), &json!("b"))
    );
}

#[test]
fn settings_that_give_no_model_say_why() {
    let cases = [
        ("tiny", json!({}), "agent.model is \"tiny\", but it has to be PROVIDER/MODEL."),
        (
            "other/tiny",
            json!({}),
            "agent.model names the provider \"other\", but there is no [providers.other].",
        ),
        (
            "p/tiny",
            json!({"base_url": "localhost:8080"}),
            "providers.p.base_url: it has to start with http:// or https://.",
        ),
        (
            "p/tiny",
            json!({"api_key": "${PILLION_UNSET}"}),
            "providers.p.api_key: the variable PILLION_UNSET is not set.",
        ),
        (
            "p/tiny",
            json!({"api_key": "a\r\nx: y"}),
            "providers.p.api_key: the key holds a line break or a character outside ASCII.",
        ),
    ];
    for (model, mut provider, expected) in cases {
        provider
            .as_object_mut()
            .unwrap()
            .entry("base_url")
            .or_insert(Value::from("http://127.0.0.1/v1"));
        let settings: AgentSettings = serde_json::from_value(json!({"model": model})).unwrap();
        let providers = serde_json::from_value(json!({"p": provider})).unwrap();
        assert_eq!(
            Model::from_settings(&settings, &providers, &Default::default())
                .err()
                .unwrap()
                .to_string(),
            expected
        );
    }
}

#[test]
fn a_key_file_may_be_saved_by_any_editor_and_a_key_may_be_empty() {
    let home = Home::default();
    home.write("key", "\u{feff}from-a-file\r\n");
    let from_file = json!({"api_key": null, "api_key_file": home.path().join("key")});
    let header = |rig: Rig| {
        rig.ask("hi").head.iter().find(|line| line.starts_with("authorization")).cloned()
    };
    assert_eq!(
        header(Rig::start(home, &["bash"], from_file)).unwrap(),
        "authorization: Bearer from-a-file"
    );
    assert_eq!(
        header(Rig::start(Home::default(), &["bash"], json!({"api_key": "${PILLION_UNSET:-}"}))),
        None
    );
}

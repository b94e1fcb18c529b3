//! The loop, the tools, the gate and the redactor, on a real shell.

use pillion_agent::gate::Answer;
use pillion_agent::{Entry, Outcome};
use pillion_tests::wait_until;
use serde_json::json;

use crate::rig::{KEY, Rig};

fn outcomes(rig: &Rig) -> Vec<Outcome> {
    let outcome = |entry| if let Entry::Step(step) = entry { step.outcome } else { None };
    rig.settled().into_iter().filter_map(outcome).collect()
}

#[test]
fn the_whole_first_request() {
    let rig = Rig::new("bash");
    rig.enter("echo hi");
    let request = rig.ask("what now?");
    assert_eq!(request.head[0], "POST /v1/chat/completions HTTP/1.1");
    assert!(request.head.contains(&format!("authorization: Bearer {KEY}")));

    let mut body = request.body.clone();
    let names: Vec<_> = body["tools"]
        .take()
        .as_array()
        .unwrap()
        .iter()
        .map(|tool| tool["function"]["name"].clone())
        .collect();
    assert_eq!(names, ["read_terminal", "get_terminal_context", "run_command"]);
    let home = rig.home.path().display();
    let context = format!(
        r#"{{"terminal_context":{{"cwd":"{home}","shell":"bash","os":"linux","foreground_program":"bash","at_prompt":true,"commands":[{{"command":"echo hi","ran_in":"{home}","exit_code":0,"output":"hi"}}]}}}}"#
    );
    let messages = json!([
        {"role": "system", "content": include_str!("../../../assets/prompts/system.md")},
        {"role": "user", "content": context + "\n\nwhat now?"},
    ]);
    let options = json!({"include_usage": true});
    assert_eq!(
        body,
        json!({"model": "org/tiny", "messages": messages, "tools": null, "stream": true, "stream_options": options})
    );

    request.answer("Nothing.");
    assert_eq!(rig.ask("and now?").question().0.get("commands"), None, "it was told already");
}

#[test]
fn reading_needs_no_card_and_mistakes_come_back_as_results() {
    let rig = Rig::new("bash");
    rig.enter("seq 500");
    let mut request = rig.ask("look");
    request.call(0, "read_terminal", json!({"max_lines": 3})).call(
        1,
        "get_terminal_context",
        json!({}),
    );
    request.call(2, "run_command", json!({"cmd": 1})).call(
        3,
        "run_command",
        json!({"command": "sudo !!"}),
    );
    request.call(4, "format_disk", json!({})).finish("tool_calls");

    let request = rig.provider.next_request();
    let result =
        |index: usize| request.body["messages"][3 + index]["content"].as_str().unwrap().to_owned();
    assert_eq!(result(0), r#"{"text":"499\n500\n$"}"#);
    assert!(
        result(1).contains(r#""shell":"bash""#) && result(1).contains(r#""columns":60,"rows":12"#)
    );
    assert!(
        result(2).contains("missing field `command`")
            && result(3).contains("history")
            && result(4).contains("no tool")
    );
    assert!(rig.text().ends_with("500\n$"));
}

#[test]
fn an_approval_is_void_once_the_user_has_typed() {
    let rig = Rig::new("bash");
    rig.home.write("elsewhere/file", "");
    rig.ask("go").propose("touch made");
    let stale = rig.card(|_| true);
    rig.type_keys("cd elsewhere\r");
    rig.agent.gate().answer(stale.id, Answer::Approve);

    let fresh = rig.card(|card| card.folder == Some(rig.home.path().join("elsewhere")));
    assert!(fresh.id != stale.id && !rig.text().contains("touch"));
    assert_eq!(rig.approve().result()["exit_code"], 0);
    assert!(rig.home.has("elsewhere/made"));
}

#[test]
fn secrets_reach_the_model_by_no_route() {
    let rig = Rig::new("bash");
    let token = format!("ghp_{}", "Fake0".repeat(8));
    // The token wraps at the edge of the 60 columns.
    rig.home.write("notes", format!("{} {token}\nDB_PASSWORD=hunter2x\n{KEY}\n", "-".repeat(45)));
    rig.enter(&format!("cat notes # {token}"));
    let mut request = rig.ask(&format!("is {token} valid?"));
    request
        .call(0, "read_terminal", json!({}))
        .call(1, "run_command", json!({"command": "cat notes"}))
        .finish("tool_calls");

    let body = rig.approve().body.to_string();
    assert!(!body.contains("Fake0") && !body.contains("hunter2x") && !body.contains(KEY), "{body}");
    assert_eq!(body.matches("[REDACTED:github-token-1]").count(), 6, "{body}");
    assert_eq!(rig.agent.transcript().redacted, 3);
}

#[test]
fn huge_output_is_cut_to_its_head_and_tail() {
    let output = Rig::new("bash").run("seq 50000")["output"].as_str().unwrap().to_owned();
    assert!(
        output.starts_with("1\n2\n")
            && output.ends_with("49999\n50000")
            && output.contains(" bytes left out]")
    );
    assert!(output.len() < 25 << 10);
}

#[test]
fn a_timeout_reports_a_command_that_still_runs() {
    let rig = Rig::new("bash");
    rig.ask("go")
        .call(0, "run_command", json!({"command": "cat", "timeout_seconds": 1}))
        .finish("tool_calls");
    let result = rig.approve().result();
    assert_eq!((&result["status"], result.get("exit_code")), (&json!("still running"), None));
}

#[test]
fn stop_ends_a_stream_a_card_and_a_wait() {
    let rig = Rig::new("bash");
    let mut request = rig.ask("one");
    request.text("Half a sen");
    wait_until("the text", || {
        rig.agent.transcript().entries.last() == Some(&Entry::Answer("Half a sen".into()))
    });
    rig.agent.stop();
    request.expect_hang_up();

    let request = rig.ask("two");
    assert_eq!(request.body["messages"][2], json!({"role": "assistant", "content": "Half a sen"}));
    request.propose("touch never");
    let card = rig.card(|_| true);
    rig.agent.stop();
    rig.settled();
    rig.agent.gate().answer(card.id, Answer::Approve);
    assert_eq!(rig.agent.gate().card(), None);

    let mut request = rig.ask("three");
    request
        .call(0, "run_command", json!({"command": "cat"}))
        .call(1, "run_command", json!({"command": "touch never"}))
        .finish("tool_calls");
    rig.agent.gate().answer(rig.card(|_| true).id, Answer::Approve);
    wait_until("cat", || rig.session.foreground().name.as_deref() == Some("cat"));
    rig.agent.stop();
    assert_eq!(outcomes(&rig), [Outcome::Stopped, Outcome::Stopped]);
    assert_eq!(rig.ask("four").question().0["foreground_program"], "cat");
    assert!(!rig.text().contains("never"));
}

#[test]
fn a_turn_pauses_at_its_step_limit_and_can_go_on() {
    let rig = Rig::new("bash");
    let mut request = rig.ask("loop");
    for step in 1..=6 {
        request.call(0, "read_terminal", json!({})).finish("tool_calls");
        if step == 6 {
            assert_eq!(rig.settled().last(), Some(&Entry::Paused("Paused after 6 steps.".into())));
            rig.agent.resume();
        }
        request = rig.provider.next_request();
    }
    request.answer("Enough.");
    assert_eq!(outcomes(&rig), vec![Outcome::Done; 6]);
}

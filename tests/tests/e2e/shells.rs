//! The hooks in real shells, and typing into them.

use pillion_agent::gate::{Answer, Prompt};
use pillion_tests::scratch::Home;
use pillion_tests::wait_until;
use serde_json::json;

use crate::rig::{HOOKED_SHELLS, Rig, spawn};

#[test]
fn a_question_carries_the_last_command_its_output_status_and_folder() {
    for shell in HOOKED_SHELLS {
        let rig = Rig::new(shell);
        rig.home.write("a b%é/file", "");
        rig.enter("cd a*");
        rig.enter("printf 'one\\ntwo'; (exit 3)");
        let (context, folder) = (rig.ask("why?").question().0, rig.home.path().join("a b%é"));
        let expected = json!({"command": "printf 'one\\ntwo'; (exit 3)", "ran_in": folder, "exit_code": 3, "output": "one\ntwo"});
        assert_eq!(
            (&context["commands"][1], &context["cwd"], &context["shell"]),
            (&expected, &json!(folder), &json!(shell))
        );
    }
}

#[test]
fn a_syntax_error_is_a_record_too() {
    for shell in HOOKED_SHELLS {
        let rig = Rig::new(shell);
        rig.enter("echo )");
        let command = &rig.ask("why?").question().0["commands"][0];
        assert_eq!(command["command"], "echo )", "{shell}");
        assert!(command["output"].as_str().unwrap().contains("error"), "{command}");
    }
}

#[test]
fn hooks_leave_the_users_own_setup_working() {
    let own = [
        ("bash", "set -uC\nPROMPT_COMMAND='echo $? >> statuses;'\nexport PS1"),
        ("bash", "PROMPT_COMMAND=('echo $? >> statuses' 'PS1=\"$RANDOM> \"')"),
        (
            "zsh",
            "set -uC\n: >| statuses\nprecmd() { echo $? >> statuses; PS1=\"$RANDOM> \" }\nSAVEHIST=9\nsetopt inc_append_history",
        ),
    ];
    for (shell, rc) in own {
        let rig = Rig::with_rc(shell, rc);
        rig.enter("(exit 7)");
        assert_eq!(rig.run("echo $?")["output"], "7", "{rc}");
        assert_eq!(rig.home.read("statuses"), "0\n7\n0\n", "{rc}");
        rig.enter("env >| variables; fc -ln 1 >| typed");
        assert!(!rig.home.read("variables").contains("ZDOTDIR"), "{rc}");
        assert!(
            rig.home.read("typed").contains("echo $?")
                && !rig.home.read("typed").contains("pillion"),
            "{rc}"
        );
    }
}

#[test]
fn bash_reports_the_status_after_its_rc_file_is_read_again() {
    for rc in ["PROMPT_COMMAND=\"true; $PROMPT_COMMAND\"", "PROMPT_COMMAND='PS1=\"new> \"'"] {
        let rig = Rig::with_rc("bash", rc);
        rig.enter("source ~/.bashrc");
        let result = rig.run("echo out; (exit 4)");
        assert_eq!((&result["exit_code"], &result["output"]), (&json!(4), &json!("out")), "{rc}");
    }
}

#[test]
fn children_cannot_learn_the_nonce() {
    for shell in HOOKED_SHELLS {
        let rig = Rig::with_rc(shell, "export PS1");
        rig.enter("echo $_pillion_nonce > nonce; env > seen; cat /proc/$$/environ /proc/$$/cmdline >> seen");
        assert_eq!(rig.home.wait_for_line("nonce").len(), 32);
        assert!(!rig.home.read("seen").contains(&rig.home.wait_for_line("nonce")), "{shell}");
        let seen = rig.home.read("seen");
        let script = seen.split(['\0', '=']).find(|word| word.contains("/pillion-")).unwrap();
        assert!(!std::path::Path::new(script).exists(), "{script} is still there");
    }
}

#[test]
fn a_login_shell_reads_its_profile() {
    for (shell, profile) in [("bash", ".bash_profile"), ("zsh", ".zprofile")] {
        let home = Home::default();
        home.write(profile, "FROM_PROFILE=yes\n");
        let rig = Rig::start(home, &[shell, "-l"], json!({}));
        wait_until("the hooks", || rig.session.terminal().shell().prompts() > 0);
        assert_eq!(rig.run("echo $FROM_PROFILE")["output"], "yes");
    }
}

#[test]
fn a_half_typed_line_is_set_aside_and_given_back() {
    let suggestions = "source /usr/share/zsh-autosuggestions/zsh-autosuggestions.zsh";
    let cases = [
        ("bash", "", "\x1b[D\x1b[D"),
        ("bash", "set -o vi", "\x1bh"),
        ("zsh", suggestions, "\x02\x02"),
        ("zsh", "bindkey -v; KEYTIMEOUT=1", "\x1bh"),
    ];
    for (shell, rc, two_left) in cases {
        let rig = Rig::with_rc(shell, &format!("[ -n \"$ZSH_NAME\" ] && bindkey -e\n{rc}"));
        rig.type_keys(&format!("touch half{two_left}"));
        wait_until("the cursor to move", || {
            rig.text().ends_with("half") && rig.session.terminal().cursor_position().cell == 10
        });
        assert_eq!(rig.run("echo mine")["output"], "mine", "{shell} {rc}");
        rig.wait_for_text("mine\n$ touch half");
        rig.enter("X");
        assert!(rig.home.has("haXlf") && !rig.home.has("half"), "{shell} {rc}");
    }
}

#[test]
fn a_command_is_typed_during_a_history_search() {
    let rig = Rig::new("bash");
    rig.enter("echo old");
    rig.type_keys("\x12old");
    rig.wait_for_text("`old': echo old");
    assert_eq!(rig.run("echo mine")["output"], "mine");
}

#[test]
fn awkward_commands_arrive_whole() {
    let long = "x".repeat(12_000);
    let cases = [
        ("cat <<'END'\nit's\n$HOME\nEND", "it's\n$HOME"),
        ("printf '%s' 'a\tb' | od -An -c", "   a  \\t   b"),
        ("echo 'hi!there' é中", "hi!there é中"),
        ("echo one\necho two", "one\ntwo"),
        (&format!("printf {long} | wc -c"), "12000"),
    ];
    for shell in HOOKED_SHELLS {
        let rig = Rig::new(shell);
        for (command, output) in cases {
            let result = rig.run(command);
            assert_eq!(
                (&result["output"], &result["exit_code"]),
                (&json!(output), &json!(0)),
                "{shell}"
            );
        }
    }
}

#[test]
fn endings_other_than_an_exit_code_are_named() {
    for shell in HOOKED_SHELLS {
        let rig = Rig::new(shell);
        assert_eq!(rig.run("echo 'open")["status"], "incomplete", "{shell}");
        rig.type_keys("\x03");
        let result = rig.run("seq 100 | less");
        assert_eq!(
            (&result["status"], result["screen"].as_str().unwrap().get(..4)),
            (&json!("still running"), Some("1\n2\n"))
        );
        rig.type_keys("q");
        assert_eq!(rig.run("exit")["status"], "shell ended", "{shell}");
    }
}

#[test]
fn a_busy_shell_or_a_password_prompt_blocks_the_card() {
    for (line, reason) in [
        ("cat > stolen", "Waiting for cat to finish."),
        ("read -s word", "A program is asking for a password."),
    ] {
        let rig = Rig::new("bash");
        rig.type_keys(&format!("{line}\r"));
        rig.ask("go").propose("echo later");
        let card = rig.card(|card| card.prompt == Prompt::Blocked(reason.into()));
        rig.agent.gate().answer(card.id, Answer::Approve);
        assert!(rig.agent.gate().card().is_some());
        rig.type_keys("\x03");
        assert_eq!(rig.approve().result()["output"], "later");
        assert_eq!(rig.home.read("stolen"), "");
    }
}

#[test]
fn a_shell_without_hooks_says_that_the_exit_is_unknown() {
    let rig = Rig::new("bash");
    rig.type_keys("PS1='far> ' sh\r");
    rig.wait_for_text("\nfar>");
    rig.type_keys("ech");
    rig.ask("go").propose("echo there");
    rig.card(|card| matches!(&card.prompt, Prompt::Blocked(reason) if reason.contains("line that you typed")));
    rig.type_keys("\x03");
    let card = rig.card(|card| card.prompt == Prompt::Unconfirmed { line: "far>".into() });
    assert_eq!((card.program.as_str(), card.folder), ("sh", None));
    let result = rig.approve().result();
    assert_eq!(
        (&result["status"], &result["output"], result.get("exit_code")),
        (&json!("exit unknown"), &json!("there\nfar>"), None)
    );
}

#[test]
fn closing_runs_nothing_and_ends_the_shell() {
    for shell in HOOKED_SHELLS {
        let home = Home::default();
        let session = spawn(&home, &[shell]);
        session.input(b"echo $$ > pid\rtouch ran".into());
        let process = format!("/proc/{}", home.wait_for_line("pid"));
        wait_until("the next prompt", || session.terminal().shell().prompts() == 2);
        drop(session);
        wait_until("the shell to end", || !std::path::Path::new(&process).exists());
        assert!(!home.has("ran"), "{shell}");
    }
}

#[test]
fn narrowing_at_a_long_prompt_leaves_one_prompt() {
    for shell in HOOKED_SHELLS {
        let rig = Rig::with_rc(shell, "PS1='a-prompt-that-takes-up-most-of-the-row-by-itself> '");
        rig.enter("echo kept");
        rig.type_keys("typed");
        for columns in [30, 17, 60] {
            rig.wait_for_text("itself> typed");
            let before = rig.session.bytes_read();
            rig.session.resize(pillion_term::Size::new(columns, 12));
            wait_until("the redraw", || rig.session.bytes_read() > before);
        }
        rig.wait_for_text(
            "echo kept\nkept\na-prompt-that-takes-up-most-of-the-row-by-itself> typed",
        );
    }
}

# Pillion starts bash with this file in place of ~/.bashrc. It reads the user's own files, then
# adds hooks that mark prompts and commands. None of them starts a process.
# shellcheck shell=bash disable=SC1090,SC1091,SC2016,SC2050

if [[ @LOGIN@ == yes ]]; then
    [[ -r /etc/profile ]] && . /etc/profile
    for _pillion_profile in ~/.bash_profile ~/.bash_login ~/.profile; do
        if [[ -r $_pillion_profile ]]; then
            . "$_pillion_profile"
            break
        fi
    done
    unset _pillion_profile
elif [[ -r ~/.bashrc ]]; then
    . ~/.bashrc
fi

# PS0, which marks the start of a command, came with bash 4.4.
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || return 0

# The prompts name this variable rather than hold its value, since users export PS1.
_pillion_nonce=@NONCE@
export -n _pillion_nonce

# Only the first command of PROMPT_COMMAND sees the status, and rc files put theirs in front.
function _pillion_end_command {
    local status=$?
    if [[ ${PROMPT_COMMAND-} == _pillion_end_command* ]]; then
        builtin printf '\e]133;D;%s;pillion=%s\a' "$status" "$_pillion_nonce"
        _pillion_ended=yes
    fi
    return "$status"
}

function _pillion_encode_folder {
    local LC_ALL=C index byte
    _pillion_folder=$PWD _pillion_url=
    for ((index = 0; index < ${#PWD}; index++)); do
        byte=${PWD:index:1}
        [[ $byte == [[:cntrl:]%] ]] && builtin printf -v byte '%%%02X' "'$byte"
        _pillion_url+=$byte
    done
}

# Runs last, because prompt themes write PS1 anew each time.
function _pillion_mark_prompt {
    local status=$?
    local start='\[\e]133;A;pillion=${_pillion_nonce-}\a\]'
    local more='\[\e]133;A;k=s;pillion=${_pillion_nonce-}\a\]'
    local input='\[\e]133;B;pillion=${_pillion_nonce-}\a\]'
    local run='\e]133;C;pillion=${_pillion_nonce-}\a'
    [[ -n ${_pillion_ended-} ]] ||
        builtin printf '\e]133;D;%s;pillion=%s\a' "${_pillion_own_entry:+$status}" "$_pillion_nonce"
    _pillion_ended=
    [[ ${_pillion_folder-} == "$PWD" ]] || _pillion_encode_folder
    builtin printf '\e]7;file://%s%s\a' "${HOSTNAME-}" "$_pillion_url"
    builtin shopt -q promptvars || return "$status"

    local prompt=${PS1-}
    prompt=${prompt//"$start"/}
    PS1=$start${prompt//"$input"/}$input
    [[ ${PS2-} == "$more"* ]] || PS2=$more${PS2-}$input
    [[ ${PS0-} == *"$run"* ]] || PS0=${PS0-}$run
    return "$status"
}

function _pillion_set_line_aside {
    if [[ -n $READLINE_LINE ]]; then
        _pillion_line=$READLINE_LINE _pillion_point=$READLINE_POINT
    fi
    builtin printf '\e]133;S;length=%s;pillion=%s\a' "${#READLINE_LINE}" "$_pillion_nonce"
    READLINE_LINE='' READLINE_POINT=0
}

function _pillion_restore_line {
    READLINE_LINE=${_pillion_line-}$READLINE_LINE READLINE_POINT=${_pillion_point-0}
    unset _pillion_line _pillion_point
}

if [[ -o emacs || -o vi ]]; then
    for _pillion_keymap in emacs vi-insert; do
        # By way of a macro, since the key that ends a history search cannot run a function.
        builtin bind -m "$_pillion_keymap" '"\e[9001~": "\e[9003~"'
        builtin bind -m "$_pillion_keymap" -x '"\e[9003~": _pillion_set_line_aside'
        builtin bind -m "$_pillion_keymap" -x '"\e[9002~": _pillion_restore_line'
    done
    builtin bind -m vi-command '"\e[9001~": "i\e[9001~"'
    unset _pillion_keymap
fi

# A child shell would not have the functions that this names.
export -n PROMPT_COMMAND
PROMPT_COMMAND=_pillion_end_command${PROMPT_COMMAND:+$'\n'$PROMPT_COMMAND}
if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
    # An entry of its own sees the command's status, and outlives an assignment to the first.
    _pillion_own_entry=yes
    PROMPT_COMMAND+=(_pillion_mark_prompt)
else
    # shellcheck disable=SC2179
    PROMPT_COMMAND+=$'\n_pillion_mark_prompt'
fi

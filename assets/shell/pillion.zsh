# Pillion starts zsh with this file as .zshenv. It hands back to the user's own files, and adds
# hooks that mark prompts and commands. None of them starts a process.

if [[ -n ${PILLION_ZDOTDIR+set} ]]; then
    export ZDOTDIR=$PILLION_ZDOTDIR
    unset PILLION_ZDOTDIR
else
    unset ZDOTDIR
fi

if [[ -o interactive ]]; then
    typeset -g +x _pillion_nonce=@NONCE@

    function _pillion_mark {
        builtin printf '\e]133;%s;pillion=%s\a' "$1" "$_pillion_nonce"
    }

    function _pillion_encode {
        emulate -L zsh -o extended_glob
        REPLY=${1//(#m)[$'\0'-$'\x1f'%;]/%${(l:2::0:)$(( [##16] #MATCH ))}}
    }

    function _pillion_precmd {
        local exit_code=$? REPLY MATCH MBEGIN MEND
        emulate -L zsh
        _pillion_mark "D;$exit_code"
        _pillion_encode $PWD
        builtin printf '\e]7;file://%s%s\a' "$HOST" "$REPLY"
        _pillion_mark A
    }

    function _pillion_preexec {
        local REPLY MATCH MBEGIN MEND
        _pillion_encode "${1-}"
        _pillion_mark "C;cmdline_url=$REPLY"
    }

    function _pillion_line_init {
        [[ $CONTEXT == cont ]] && _pillion_mark 'A;k=s'
        [[ $CONTEXT == (start|cont) ]] && _pillion_mark B
        return 0
    }

    function _pillion_set_line_aside {
        emulate -L zsh
        local length=$#BUFFER
        (( length )) && typeset -g _pillion_line=$BUFFER _pillion_point=$CURSOR
        BUFFER= POSTDISPLAY=
        [[ $KEYMAP == (vicmd|visual) ]] && zle .vi-insert
        _pillion_mark "S;length=$length"
    }

    function _pillion_restore_line {
        emulate -L zsh
        BUFFER=$_pillion_line$BUFFER
        CURSOR=${_pillion_point:-0}
        unset _pillion_line _pillion_point
    }

    # Runs at the first prompt, when the user's files have set up their own hooks and keys.
    function _pillion_install {
        emulate -L zsh
        autoload -Uz add-zle-hook-widget
        zmodload zsh/zle
        add-zle-hook-widget line-init _pillion_line_init
        zle -N _pillion_set_line_aside
        zle -N _pillion_restore_line
        local keymap
        for keymap in main emacs viins vicmd; do
            bindkey -M $keymap '\e[9001~' _pillion_set_line_aside
            bindkey -M $keymap '\e[9002~' _pillion_restore_line
        done

        # zsh prints its mark for a missing newline before any hook runs. Ending the command
        # here keeps that mark out of the output.
        local end=$'%{\e]133;D;%?;pillion='$_pillion_nonce$'\a%}'
        typeset -g +x PROMPT_EOL_MARK=$end${PROMPT_EOL_MARK-'%B%S%#%s%b'}

        precmd_functions=(${precmd_functions:#_pillion_install} _pillion_precmd)
        preexec_functions+=(_pillion_preexec)
        _pillion_precmd
    }
    typeset -ga precmd_functions
    precmd_functions+=(_pillion_install)
fi

[[ ! -r ${ZDOTDIR:-$HOME}/.zshenv ]] || builtin source "${ZDOTDIR:-$HOME}/.zshenv"

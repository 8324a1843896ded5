# Completion for arcade(6), loaded by bash-completion.
# shellcheck shell=bash

# Offers the lines of standard input that fit. A server may have chosen them, so they are never
# expanded, and any that would need quoting is dropped.
_arcade_offer() {
    local line
    while read -r line; do
        [[ $line == "$cur"* && $line =~ ^[[:alnum:]_=-]+$ ]] && COMPREPLY+=("$line")
    done
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}

_arcade_offer_words() {
    _arcade_offer < <(printf '%s\n' "$@")
}

_arcade_server_in_settings() {
    sed -nE "/^\s*server\b/I { s/^\s*\w+[ \t=:\"']*([^[:space:]\"'#;]*).*/\1/p; q }" \
        "${XDG_CONFIG_HOME:-$HOME/.config}/arcade/settings.conf" 2>/dev/null
}

# Prints the rows of a listing. Naming the server keeps the client from starting one, and without
# a terminal it can't ask for a password.
_arcade_rows() {
    local program=${words[0]/#\~\//$HOME/}
    local server=${server:-${ARCADE_SERVER:-$(_arcade_server_in_settings)}}
    server=${server:-127.0.0.1:${ARCADE_LOCAL_PORT:-27223}}
    setsid -w timeout -s KILL 2 "$program" "$1" --server "$server" </dev/null 2>/dev/null |
        tail -n +2
}

# Only a row has two spaces in a row; a remark under the table doesn't.
_arcade_offer_listed() {
    _arcade_offer < <(_arcade_rows "$1" | awk '/  / { print $1 }')
}

_arcade_offer_game_options() {
    _arcade_offer < <(_arcade_rows games | awk -v game="${operands[1]-}" '$1 == game' |
        grep -o '[^ =]*=')
}

_arcade_takes_value() {
    case $1 in
    --server | --name | --room | --seats | --control | --autopilot | --first-to | --rotate | --vote | --seconds | --rounds | --follow | --seed | --option | -o | --board | --day | --rules | --at | --tick | --from | --to) ;;
    *) return 1 ;;
    esac
}

# Sets `server`, and `operands`, whose first is the command, from the words before the cursor.
_arcade_read_line() {
    local i
    for ((i = 1; i < cword; i++)); do
        case ${words[i]} in
        --server) server=${words[++i]} ;;
        --server=*) server=${words[i]#*=} ;;
        -*) ! _arcade_takes_value "${words[i]}" || ((++i)) ;;
        *) operands+=("${words[i]}") ;;
        esac
    done
}

_arcade_offer_flags() {
    _arcade_offer_words --server --name --ascii --kiosk --help --version
    case ${operands[0]-} in
    watch) _arcade_offer_words --follow ;;
    play) _arcade_offer_words --room --seats --control --autopilot --first-to --rotate --vote --seed --daily --private --option --rules ;;
    cup) _arcade_offer_words --room --private --seconds --rounds --no-final --bots ;;
    replay) _arcade_offer_words --at --tick ;;
    save) _arcade_offer_words --from --to ;;
    list | games | runs | standings) _arcade_offer_words --json ;;
    scores) _arcade_offer_words --json --board --day --all --rules ;;
    esac
}

_arcade_offer_operand() {
    case ${#operands[@]}:${operands[0]-} in
    0:) _arcade_offer_words play cup continue race join watch list games scores standings runs replay save code ;;
    1:play | *:cup | 1:scores | 1:runs) _arcade_offer_listed games ;;
    1:join | 1:watch | 1:standings) _arcade_offer_listed list ;;
    1:save | 1:continue | 1:race) _arcade_offer_listed runs ;;
    1:replay) _filedir; _arcade_offer_listed runs ;;
    2:save) _filedir ;;
    esac
}

_arcade() {
    # shellcheck disable=SC2034 # _init_completion sets `split`
    local cur prev words cword split server='' operands=()
    _init_completion -s -n : || return
    _arcade_read_line
    case $prev in
    --autopilot) _arcade_offer_words easy normal hard ;;
    --rotate) _arcade_offer_words losers all none ;;
    --control) _arcade_offer_words shared vote seats ;;
    --board) _arcade_offer_words solo daily crowd bot rewound team ;;
    --option | -o) [[ $cur == *=* ]] || _arcade_offer_game_options ;;
    --server) _known_hosts_real -- "$cur" ;;
    *)
        _arcade_takes_value "$prev" && return
        if [[ $cur == -* ]]; then _arcade_offer_flags; else _arcade_offer_operand; fi
        ;;
    esac
}

complete -F _arcade arcade

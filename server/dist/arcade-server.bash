# Completion for arcade-server(6), loaded by bash-completion.
# shellcheck shell=bash

_arcade_server_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$*" -- "$cur")
}

_arcade_server_offer_flags() {
    case " ${words[*]:1:cword-1} " in
    *" admin "*) _arcade_server_offer --data --json --name --address --help ;;
    *" verify "*) _arcade_server_offer --help ;;
    *" cast "*) _arcade_server_offer --from --to --help ;;
    *) _arcade_server_offer --listen --data --password-file --tls-cert --tls-key --require-tls \
        --public-url --behind-proxy --proxy-from --metrics-listen --public-metrics \
        --nats --nats-name --nats-secret --nats-ca --relay --max-relayed \
        --default-control --max-clients --max-per-address --max-rooms --max-history --max-disk \
        --no-demo --no-rate-limits --exit-when-idle --open --help --version ;;
    esac
}

_arcade_server_offer_operand() {
    case " ${words[*]:1:cword-1} " in
    *" verify "* | *" cast " | *" backup " | *" restore ") _filedir ;;
    *" cast "* | *" backup "* | *" status "* | *" ban "* | *" unban "*) ;;
    *" remove "* | *" delete "* | *" restore "* | *" open "* | *" close "*) ;;
    *" admin "*) _arcade_server_offer status ban unban remove delete open close backup restore ;;
    *) _arcade_server_offer admin verify cast ;;
    esac
}

_arcade_server() {
    # shellcheck disable=SC2034 # _init_completion sets `split`
    local cur prev words cword split
    _init_completion -s -n : || return
    case $prev in
    --data) _filedir -d ;;
    --password-file | --tls-cert | --tls-key | --open) _filedir ;;
    --default-control) _arcade_server_offer shared vote seats ;;
    --listen) _arcade_server_offer 0.0.0.0 127.0.0.1 ;;
    --max-clients | --max-rooms | --max-history | --max-disk | --name | --from | --to) ;;
    --public-url | --nats | --nats-name | --max-relayed) ;;
    --proxy-from | --metrics-listen | --max-per-address) ;;
    --nats-secret | --nats-ca) _filedir ;;
    *) if [[ $cur == -* ]]; then _arcade_server_offer_flags; else _arcade_server_offer_operand; fi ;;
    esac
}

complete -F _arcade_server arcade-server

"""Taking runs off the boards, bans, reloading, restoring, and what is said of certificates."""
import json
import os
import pty
import shutil
import signal
import subprocess

import pytest

from terminal import start
from wire import DEADLINE, ROOT, SERVER, Peer, lose_at_snake, make_certificate, run_server, wait_for


def board(peer, **fields):
    return [row["run"] for row in peer.ok("scores", game="snake", board="bot", **fields)["runs"]]


def test_a_board_shows_each_persons_best_and_survives_removals(arcade):
    ada, bob = arcade.peer(), arcade.peer("Zo\u00eb")
    saved = [lose_at_snake(peer) for peer in (ada, ada, bob, ada, bob)]
    runs = board(ada)
    owners = {event["run"]: event["best"]["run"] for event in saved}
    adas = [run for run in runs if run in {saved[i]["run"] for i in (0, 1, 3)}]
    bobs = [run for run in runs if run not in adas]
    assert board(ada, per_person=True) == sorted([adas[0], bobs[0]], key=runs.index)
    assert owners[saved[3]["run"]] == adas[0]
    assert saved[4]["best"]["rank"] == 1 + board(ada, per_person=True).index(bobs[0])

    assert arcade.server.admin("remove", adas[0].upper()).stdout == "took 1 run off the boards\n"
    assert set(board(ada, per_person=True)) == {adas[1], bobs[0]}
    bob.ok("leave")
    bob.close()
    assert "took 2 runs" in arcade.server.admin("remove", "--name", "ZOE\u0308").stdout
    assert board(ada) == adas[1:] and board(ada, per_person=True) == adas[1:2]
    assert lose_at_snake(ada)["rank"] <= 3 and ada.ok("download", run=bobs[0])
    assert arcade.peer("Zo\u00eb").hello["name"] == "Zo\u00eb"
    for words in (["remove", bobs[0]], ["remove", "--name", "nobody"]):
        result = arcade.server.admin(*words)
        assert result.returncode == 1 and "no board has" in result.stderr


def test_someone_who_has_left_can_be_banned(arcade):
    eve = arcade.peer("eve", address="198.51.100.7")
    eve.close()
    arcade.server.logs("eve disconnected")
    assert arcade.server.admin("ban", "eve").returncode == 0
    for fields in ({"token": eve.hello["token"]}, {"address": "198.51.100.7"}):
        assert arcade.connect().ask("hello", protocol=1, **fields)["cause"] == "banned"


def test_status_shows_both_budgets_and_has_json(arcade):
    arcade.start("--max-disk", "1.5G", "--max-history", "64 MB")
    ada = arcade.peer()
    lose_at_snake(ada)
    assert "KB of 1.5 GB" in arcade.server.admin("status").stdout
    status = json.loads(arcade.server.admin("status", "--json").stdout)
    assert status.keys() >= ada.ok("stats").keys() - {"type", "id"}
    assert 0 < status["disk_bytes"] and status["max_history_bytes"] == 64 << 20
    assert "such as 500M" in run_server("--max-disk", "500").stderr


def test_sighup_reloads_and_drops_nobody(arcade, tmp_path):
    certificate, key = make_certificate(tmp_path / "given")
    (tmp_path / "password").write_text("one")
    flags = ("--tls-cert", certificate, "--tls-key", key, "--password-file", tmp_path / "password")
    server = arcade.start(*flags)
    ada, silent = arcade.peer(tls=True, password="one"), arcade.connect()
    make_certificate(tmp_path / "given")
    (tmp_path / "password").write_text("two")
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: server.log().count("TLS fingerprint") == 2)
    renewed = arcade.peer(tls=True, password="two").fingerprint()
    assert ada.sync().fingerprint() != renewed and renewed in server.admin("status").stdout
    silent.ok("hello", protocol=1, password="two")

    key.write_text("half written")
    (tmp_path / "password").unlink()
    server.process.send_signal(signal.SIGHUP)
    server.logs("keeping the old password", "keeping the old certificate")
    assert arcade.peer(tls=True, password="two").fingerprint() == renewed


def start_on_terminal(folder):
    master, slave = pty.openpty()
    command = [SERVER, "--listen", "127.0.0.1:0", "--data", folder]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=slave)
    os.close(slave)
    return process, master, int(process.stdout.readline().split(b":")[-1])


def test_a_terminal_that_stalls_holds_nobody_up_and_one_that_closes_stops_the_server(tmp_path):
    process, master, port = start_on_terminal(tmp_path)
    with process:
        try:
            os.write(master, b"\x13")  # Ctrl-S
            process.send_signal(signal.SIGHUP)
            for _ in range(50):
                peer = Peer(port)
                peer.ok("hello", protocol=1)
            os.close(master)
            process.send_signal(signal.SIGHUP)
            assert peer.until_closed()[-1]["type"] == "bye"
            peer.close()
            assert process.wait(DEADLINE) == 0
        finally:
            process.kill()


@pytest.mark.parametrize("left", ["nothing", "a newer database"])
def test_one_backup_restores_everything(arcade, tmp_path, left):
    ada = arcade.peer(tls=True)
    kept, server = lose_at_snake(ada)["run"], arcade.server
    assert server.admin("backup", tmp_path / "backup").returncode == 0
    assert "stop it first" in server.admin("restore", tmp_path / "backup").stderr
    lose_at_snake(ada)
    server.kill()
    if left == "nothing":
        shutil.rmtree(server.data)
    result = server.admin("restore", tmp_path / "backup")
    assert result.returncode == 0
    assert bool(list(server.data.glob("replaced-*/arcade.db-wal"))) == (left != "nothing")
    arcade.start()
    back = arcade.peer(tls=True, token=ada.hello["token"])
    assert (board(back), back.fingerprint(), back.hello["name"]) == (
        [kept],
        ada.fingerprint(),
        "ada",
    )


def test_a_released_backup_is_restored_for_the_folders_owner(arcade, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    owner = 12345 if os.geteuid() == 0 else os.geteuid()
    os.chown(data, owner, -1)
    result = run_server("admin", "--data", data, "restore", ROOT / "tests/released/version-1.db")
    assert "has no certificate" in result.stdout
    assert {path.stat().st_uid for path in data.iterdir()} == {owner}
    assert len(board(arcade.peer(), rules=1, per_person=True)) == 1


@pytest.mark.parametrize("content", [b"", b"notes", None], ids=["empty", "text", "cut short"])
def test_what_is_no_backup_restores_nothing(arcade, tmp_path, content):
    arcade.server.stop()
    before = (arcade.server.data / "arcade.db").read_bytes()
    (tmp_path / "backup").write_bytes(before[:10000] if content is None else content)
    result = arcade.server.admin("restore", tmp_path / "backup")
    assert result.returncode == 1 and str(tmp_path / "backup") in result.stderr
    assert (arcade.server.data / "arcade.db").read_bytes() == before


def issue(folder, name, issuer, extension, days="1"):
    (folder / "extension").write_text(extension)
    curve = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for command in (
        f"req {curve} -subj /CN={name} -keyout {name}.key -out {name}.csr",
        f"x509 -req -in {name}.csr -CA {issuer}.crt -CAkey {issuer}.key -days {days}"
        f" -extfile extension -out {name}.crt",
    ):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    return (folder / f"{name}.crt").read_text()


@pytest.mark.parametrize(
    "fault, reason",
    [
        ("none", ""),
        ("name", "another name: elsewhere"),
        ("chain", "intermediate"),
        ("age", "expired"),
    ],
)
def test_both_ends_say_why_a_certificate_is_not_trusted(arcade, tmp_path, fault, reason):
    root, _ = make_certificate(tmp_path / "root", "root")
    middle = issue(tmp_path, "middle", "root", "basicConstraints=CA:TRUE")
    host = "elsewhere" if fault == "name" else "localhost"
    leaf = issue(
        tmp_path, "leaf", "middle", f"subjectAltName=DNS:{host}", "0" if fault == "age" else "1"
    )
    (tmp_path / "chain").write_text(leaf + middle * (fault != "chain"))
    check = ["openssl", "x509", "-checkend", "0", "-in", tmp_path / "chain"]
    wait_for(lambda: fault != "age" or subprocess.run(check, capture_output=True).returncode)
    trusting = {"SSL_CERT_FILE": str(root)}
    flags = ("--tls-cert", tmp_path / "chain", "--tls-key", tmp_path / "leaf.key")
    server = arcade.start(*flags, env={**os.environ, **trusting})
    assert ("warning" in server.log()) == (fault in ("chain", "age"))
    assert reason.split(" ")[-1] in server.log()
    client = start(
        arcade.environment(**trusting), "list", f"--server=tls://localhost:{server.port}"
    )
    errors = client.communicate(timeout=DEADLINE)[1]
    assert client.returncode == 0 and reason in errors and bool(errors) == bool(reason)

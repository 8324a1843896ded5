"""Starting, idling and stopping."""
import pathlib
import signal

import pytest

from wire import DEADLINE, run_server, wait_for


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_says_goodbye_and_exits_cleanly(arcade, number):
    ada = arcade.create("snake", clock="timer")
    ada.press("space")
    arcade.server.process.send_signal(number)
    assert "shutting down" in ada.until_closed()[-1]["reason"]
    assert arcade.server.process.wait(DEADLINE) == 0


def test_an_idle_server_does_not_even_wake(arcade):
    ada = arcade.create("snake", clock="timer")
    status = pathlib.Path(f"/proc/{arcade.server.process.pid}/status")

    def wakings():
        return [line for line in status.read_text().splitlines() if "ctxt_switches" in line]

    def slept_through():
        before = wakings()
        return ada.read(1.5) is None and wakings() == before

    wait_for(slept_through)


@pytest.mark.parametrize(
    "arguments, named",
    [
        (["--colour"], "--colour"),
        (["--listen"], "--listen"),
        (["--listen", "127.0.0.1:99999"], "port"),
        (["--max-rooms", "many"], "many"),
        (["--default-control", "chaos"], "chaos"),
        (["dance"], "dance"),
    ],
)
def test_wrong_usage_gets_one_line(arguments, named):
    result = run_server(*arguments)
    assert result.returncode == 2 and named in result.stderr and result.stderr.count("\n") == 1


def test_a_taken_port_says_how_to_find_its_owner(arcade, tmp_path):
    result = run_server("--listen", arcade.server.address, "--data", tmp_path / "other")
    assert result.returncode == 1
    assert f"is in use ('lsof -i :{arcade.server.port}'" in result.stderr


def test_it_can_exit_after_its_last_client(arcade):
    server = arcade.start("--exit-when-idle")
    arcade.create("snake").close()
    assert server.process.wait(DEADLINE) == 0

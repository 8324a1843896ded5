"""Frames compressed once for all who ask. Every peer checks that nothing but frames is."""
import socket
import zlib

from terminal import failure_of, start


def test_watchers_who_come_and_go_mid_stream_see_the_same_in_fewer_bytes(arcade):
    ada = arcade.create("invaders", role="watch", private=True)
    plain, packed = arcade.join(ada.room), [arcade.join(ada.room, compress=True)]
    for round in range(6):
        packed.append(arcade.join(ada.room, compress=True))
        packed[-1].ok("seek", tick=0), packed[-1].ok("resume")
        ada.ok("say", text=f"round {round}")
        for _ in range(40):
            ada.step()
        for peer in (plain, *packed):
            assert (peer.sync().screen, peer.state) == (ada.screen, ada.state)
    assert packed[0].frames == plain.frames and len(packed[0].heard("chat")) == 6
    assert packed[0].bytes_read < plain.bytes_read / 3 and not plain.inflater


def test_a_newcomer_joins_the_stream_when_it_starts_afresh(arcade):
    first = arcade.join("demo-invaders", compress=True)
    first.until(lambda: first.inflater)
    second = arcade.join("demo-invaders", compress=True)
    second.until(lambda: second.inflater)
    assert second.full_frames == 1


def test_the_client_inflates_no_more_than_a_block_claims(arcade):
    deflater = zlib.compressobj(wbits=-15)
    bomb = (deflater.compress(b" " * 20_000_000) + deflater.flush(zlib.Z_SYNC_FLUSH))[:-4]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        client = start(
            arcade.environment(), "list", f"--server=127.0.0.1:{listener.getsockname()[1]}"
        )
        with listener.accept()[0] as link:
            link.sendall(b"\x02" + len(bomb).to_bytes(2, "big") + b"\x7f\xff" + bomb)
            assert "protocol" in failure_of(client)[1]

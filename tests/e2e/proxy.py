"""A link between the client and the test's server that fails on demand."""
import contextlib
import json
import select
import socket
import threading
import time

from wire import DEADLINE

MOST_SOCKETS = 100


def line(type, **fields):
    return json.dumps({"type": type, **fields}).encode() + b"\n"


class Proxy:
    def __init__(self, port):
        self.port, self.listener = port, socket.create_server(("127.0.0.1", 0))
        self.address = "127.0.0.1:%d" % self.listener.getsockname()[1]
        self.partners, self.sockets, self.hellos = {}, [], []
        self.greeting = None  # said to each newcomer in the server's place, if it isn't None
        self.loses_tickets = False
        self.delay = 0  # in seconds, before each piece is passed on
        self.running, self.lock = True, threading.Lock()
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def run(self):
        while self.running:
            for ready in select.select([self.listener, *self.partners.copy()], [], [], 0.02)[0]:
                with self.lock, contextlib.suppress(OSError, ValueError):
                    self.accept() if ready is self.listener else self.forward(ready)
                    self.close_old_sockets()

    def accept(self):
        client = self.listener.accept()[0]
        self.sockets.append(client)
        client.settimeout(DEADLINE)
        hello = client.recv(1 << 16)
        self.hellos.append(json.loads(hello.splitlines()[0]))
        if self.greeting is not None:
            client.sendall(self.greeting)
            client.shutdown(socket.SHUT_WR)
            return
        server = socket.create_connection(("127.0.0.1", self.port))
        self.sockets.append(server)
        server.sendall(hello.replace(b'"ticket"', b'"lost"') if self.loses_tickets else hello)
        self.partners.update({client: server, server: client})

    def close_old_sockets(self):
        """A long visit would otherwise use more descriptors than select can wait for."""
        in_use = {*self.partners, *self.partners.values()}
        for old in [each for each in self.sockets[:-MOST_SOCKETS] if each not in in_use]:
            old.close()
            self.sockets.remove(old)

    def forward(self, source):
        sink = self.partners.pop(source, None)
        if sink and (data := source.recv(1 << 16)):
            self.partners[source] = sink
            time.sleep(self.delay)
            sink.sendall(data)
        elif sink:
            sink.shutdown(socket.SHUT_WR)

    def say(self, words):
        """To every client, as if from the server, which must be quiet just now."""
        with self.lock:
            for end in self.partners:
                if end.getpeername()[1] != self.port:
                    end.sendall(words)

    def silence(self):
        """Both ends of every link stay open, and hear no more."""
        with self.lock:
            silenced, self.partners = self.partners, {}
        return silenced

    def drop(self, greeting=None):
        self.greeting = greeting
        for end in self.silence():
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_WR)

    def close(self):
        self.running = False
        self.thread.join()
        for end in (self.listener, *self.sockets):
            end.close()


class Tap(Proxy):
    """For either client. It notes what the server says, apart from compressed frames."""

    def __init__(self, port):
        self.welcomes, self.messages, self.turned_away, self.unread = 0, [], [], {}
        super().__init__(port)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def accept(self):
        """A browser opens spare sockets, so nothing is awaited here."""
        client, server = self.listener.accept()[0], socket.create_connection(
            ("127.0.0.1", self.port)
        )
        self.sockets += [client, server]
        self.partners.update({client: server, server: client})

    def forward(self, source):
        sink = self.partners.pop(source, None)
        if not sink or not (data := source.recv(1 << 16)):
            return sink and sink.shutdown(socket.SHUT_WR)
        if self.greeting is not None:
            self.turned_away.append(data)
            return source.sendall(self.greeting)
        self.partners[source] = sink
        *whole, self.unread[source] = (self.unread.get(source, b"") + data).split(b"\n")
        for line in whole:
            self.note(line[line.rfind(b'{"type":"') :], source.getpeername()[1] == self.port)
        return sink.sendall(data)

    def is_idle(self):
        with self.lock:
            return not select.select(list(self.partners), [], [], 0)[0]

    def note(self, text, from_server):
        with contextlib.suppress(ValueError):
            if isinstance(message := json.loads(text), dict) and "type" in message:
                self.welcomes += "ticket" in message and from_server
                self.messages.append({**message, "from_server": from_server})

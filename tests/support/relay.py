"""A TCP relay in front of a test's server. It drops bytes without a word, as a bad network does."""

import socket
import threading
from contextlib import suppress


class Relay:
    """A connection that has lost bytes stays open, and carries nothing more."""

    def __init__(self, port):
        self.target, self.sockets, self.dead = ("127.0.0.1", port), [], []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.dropping, self.last_request = False, None
        self.dropped = threading.Event()
        threading.Thread(target=self._accept, daemon=True).start()

    def drop_all(self):
        self.dropped.clear()
        self.dropping = True

    def drop_after(self, request):
        """The request that holds these bytes reaches the server. Its answer is lost, and so is all that follows."""
        self.dropped.clear()
        self.last_request = request

    def mend(self, reset=True):
        """Without `reset`, the browser has to find out for itself which connections are dead."""
        self.dropping, self.last_request = False, None
        if reset:
            self._end(self.dead)

    def close(self):
        self._end([self.listener, *self.sockets])
        for one in [self.listener, *self.sockets]:
            one.close()

    def _end(self, sockets):
        for one in list(sockets):
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self.listener.accept()[0]
                far = socket.create_connection(self.target)
                self.sockets += [near, far]
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pump, args=(source, sink), daemon=True).start()

    def _pump(self, source, sink):
        spared = False
        with suppress(OSError):
            while data := source.recv(65536):
                if self.last_request and self.last_request in data:
                    self.dropping, self.last_request, spared = True, None, True
                if spared or not (self.dropping or source in self.dead):
                    sink.sendall(data)
                else:
                    self.dead += [source, sink]
                    self.dropped.set()
        if source not in self.dead:
            self._end([sink])

"""A minimal HTTP client, so that the load costs far less than the server's work. Loopback only."""

import asyncio
import time
from collections.abc import Iterator, Sequence

import msgspec


def request(method: str, path: str, token: str = "", body: object = None) -> bytes:
    data = b"" if body is None else body if isinstance(body, bytes) else msgspec.json.encode(body)
    head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
    return f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @classmethod
    async def to(cls, port: int) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, data: bytes) -> bytes:
        self.writer.write(data)
        head = await self.reader.readuntil(b"\r\n\r\n")
        body = await self.reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        if head[9:10] != b"2":
            raise RuntimeError(f"{head[:30]!r}: {body[:300]!r}")
        return body


async def answers(port: int, requests: Sequence[bytes]) -> list[bytes]:
    connection = await Connection.to(port)
    found = [await connection.send(data) for data in requests]
    connection.writer.close()
    return found


async def rate(port: int, scripts: Sequence[Sequence[bytes]], connections: int) -> float:
    """Requests a second. Each script is sent in order, on one connection."""
    waiting: Iterator[Sequence[bytes]] = iter(scripts)

    async def work(connection: Connection) -> None:
        for script in waiting:
            for data in script:
                await connection.send(data)
        connection.writer.close()

    opened = [await Connection.to(port) for _ in range(connections)]
    began = time.perf_counter()
    await asyncio.gather(*map(work, opened))
    return sum(map(len, scripts)) / (time.perf_counter() - began)

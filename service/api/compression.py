"""Gzip, which runs on the event loop."""

from typing import Any

from litestar.config.compression import CompressionConfig
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import Message, Scope, Send

from tablescribe.service.auth.sign_in import STREAM
from tablescribe.service.pacing import paced

PIECE_BYTES = 256 * 1024


class _Piecemeal(CompressionMiddleware):
    """A large body goes in pieces, and other requests get their turn between them."""

    def create_compression_send_wrapper(self, send: Send, compression_encoding: Any, scope: Scope) -> Send:
        compress = super().create_compression_send_wrapper(send, compression_encoding, scope)

        async def in_pieces(message: Message) -> None:
            if message["type"] != "http.response.body" or len(message["body"]) <= PIECE_BYTES:
                await compress(message)
                return
            body = message["body"]
            async for start in paced(range(0, len(body), PIECE_BYTES)):
                end = start + PIECE_BYTES
                more = end < len(body) or message.get("more_body", False)
                await compress({"type": "http.response.body", "body": body[start:end], "more_body": more})

        return in_pieces


# The quickest level. Our JSON repeats itself so much that it still shrinks well.
GZIP = CompressionConfig(
    "gzip", minimum_size=1000, gzip_compress_level=1, exclude_opt_key=STREAM, middleware_class=_Piecemeal
)

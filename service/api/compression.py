"""Gzip, which runs on the event loop."""

import re
from typing import Any

from litestar.config.compression import CompressionConfig
from litestar.datastructures import Headers
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import Scope, Send

from tablescribe.service.auth.sign_in import STREAM

# Litestar only looks for the word, also where a weight of 0 refuses it.
_REFUSED = re.compile(r"\bgzip\s*;\s*q=0(\.0*)?\s*(,|$)", re.IGNORECASE)


def accepts_gzip(scope: Scope) -> bool:
    accepted = Headers.from_scope(scope).get("accept-encoding", "")
    return "gzip" in accepted and not _REFUSED.search(accepted)


class _UnlessRefused(CompressionMiddleware):
    def create_compression_send_wrapper(self, send: Send, compression_encoding: Any, scope: Scope) -> Send:
        if not accepts_gzip(scope):
            return send
        return super().create_compression_send_wrapper(send, compression_encoding, scope)


# The quickest level. Our JSON repeats itself so much that it still shrinks well. The pages' files come packed.
GZIP = CompressionConfig(
    "gzip",
    minimum_size=1000,
    gzip_compress_level=1,
    exclude="^/assets/",
    exclude_opt_key=STREAM,
    middleware_class=_UnlessRefused,
)

"""JSON as the service writes it."""

import msgspec

encode = msgspec.json.Encoder().encode

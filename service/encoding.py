"""JSON as the service writes it."""

import msgspec

# The hook is for a guessed card, which is a subclass of str.
encode = msgspec.json.Encoder(enc_hook=str).encode

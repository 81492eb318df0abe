"""What users send: errors in their words, the stated limits, and strict decoding."""

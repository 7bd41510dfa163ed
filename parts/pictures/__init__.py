"""A user's picture as a printable outline: decoding it, finding its ink, tracing and fitting it."""

"""Windows that ask something. None of them blocks the event loop."""

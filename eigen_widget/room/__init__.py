"""Games for guests who have only a browser: a session behind a WebSocket."""

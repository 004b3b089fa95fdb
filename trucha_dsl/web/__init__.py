"""The server behind `serve`, and its page. The page holds no rule: it animates the interpreter's events."""

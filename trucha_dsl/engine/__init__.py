"""The rules of play: state and chance in, the next state and events out. No I/O, no text for people."""

"""Text → syntax → resolved effects."""

"""The sound effects of the 2D games."""

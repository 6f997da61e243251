"""What the showcase has that the other examples lack."""

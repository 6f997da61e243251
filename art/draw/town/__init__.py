"""The shapes of the grammar examples. Lengths are in metres, +Y is up, and fronts face +X.
What is white or grey takes its colour from the grammar."""

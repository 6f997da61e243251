"""The island example: its land, sky, models and sounds. Lengths are in metres, angles in degrees, and +Y is up."""

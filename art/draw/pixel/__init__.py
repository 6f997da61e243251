"""The pixel art of the 2D games: a fox in a teal scarf, and the woods and ruins where it lives."""

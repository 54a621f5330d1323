"""What a puzzle says, its hints, and how far the player has got."""

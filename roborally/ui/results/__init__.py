"""The end of a race: the podium, the places, the routes, the awards, and the medal or the score."""

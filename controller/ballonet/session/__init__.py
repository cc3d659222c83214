"""One table in play: the game, who may command what, and the rig that shows it."""

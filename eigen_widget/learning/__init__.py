"""The game as numbers, and as environments for PettingZoo and OpenSpiel."""

"""The scale of the search's scores, which are whole numbers."""

#: A score of this much is one unit of log-odds.
SCORE_UNIT = 256
#: A win on ply n of a search scores WIN - n.
WIN = 30_000
#: The score that `chances.py` turns into 50%. It is not 0, as the search flatters the mover.
EVEN = 11

"""What one guest may use, so that none can stall the rest. docs/sharing.md states these."""

MESSAGE_BYTES = 4096
HEADER_BYTES = 16_384
NAME_LENGTH = 40
CONNECTIONS = 1000
#: Behind a proxy every guest has this address, so no limit for one address is held against it.
PROXY = "127.0.0.1"
CONNECTIONS_AN_ADDRESS = 250
CONNECTIONS_A_GUEST = 4
GUESTS = 1000
#: In one lobby. Two guests could otherwise resign and begin again without end.
GAMES = 500
MAX_GAMES_A_STUDENT = 40
#: In a lobby's game. With the limit on comments, all its games then fit in one file.
MAX_TURNS = 600
MAX_DEVICES_A_GUEST = 4
#: Windows can wait on 512 sockets at a time, and the server has a few of its own.
MAX_SELECTED_SOCKETS = 480
#: Files that are left for the notebook and the games, however many guests come.
SPARE_FILES = 48
#: How long a player waits for an opponent who has left.
CLAIM_SECONDS = 60
#: How long a connection may take to ask for a page, and a socket to say who it is.
GREETING_SECONDS = 10
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 30, 100
CONNECTS_A_SECOND, CONNECTS_AT_ONCE = 30, 500

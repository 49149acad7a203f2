"""What one submission may use. Each cap is far above what the course's exercises need."""

MEGABYTE = 2**20

DEFAULT_TIMEOUT = 20.0
LONGEST_TIMEOUT = 86_400.0
# A notebook gets one timeout for each question, and this many more for its other cells.
SPARE_TIMEOUTS = 5
# Waiting for a core is not the student's doing, so it can stretch a time limit up to this much.
STRETCH = 5
SECONDS_TO_START = 120.0
SECONDS_TO_OBEY_AN_INTERRUPT = 1.0

MEMORY = 1024 * MEGABYTE
DISK = 256 * MEGABYTE
FILES = 1000
OPEN_FILES = 256
THREADS = 64
PRINTING = 64 * MEGABYTE
# What holding one more output costs, however short it is.
MESSAGE_OVERHEAD = 1000

ANSWER_BYTES = MEGABYTE
MESSAGE_CHARACTERS = 300
VARIABLES = 1000

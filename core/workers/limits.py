"""What a job may take. With a server of 200 MB, the limits on memory add up to less than 1 GB."""

MB = 2**20

SECONDS = 20.0
JOB_MEMORY = 500 * MB  # resident, with the worker's libraries
POOL_MEMORY = 600 * MB  # all workers together; past it, the largest job is stopped

QUEUE_JOBS = 100  # for each function
QUEUE_BYTES = 80 * MB  # of arguments, for each function

# A worker exits once it has no job for this long, or keeps this much after one.
IDLE_SECONDS = 10.0
KEPT_MEMORY = 220 * MB


class Refused(Exception):
    """A job met a limit. The message is for the user, and names it."""

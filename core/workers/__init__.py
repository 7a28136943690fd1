"""Worker processes for jobs that could stall the server: reading files and rendering figures.

The standard pools, and the libraries built on them, run the server's `__main__` again in each
worker, or cannot stop one job that outgrows its memory. Hence this small one.
"""

from core.workers.limits import Refused
from core.workers.queues import close, run

__all__ = ["Refused", "close", "run"]

"""The `priorlab` command. From a clone: `python launcher.py`."""

import sys
from pathlib import Path


def main() -> int:
    # Streamlit imports `core` and `pages` from beside app.py, wherever that is installed.
    home = Path(__file__).resolve().parent
    sys.path.insert(0, str(home))
    import pages
    from core import cli

    return cli.main(sys.argv[1:], home / "app.py", pages.SITE)


if __name__ == "__main__":
    sys.exit(main())

"""priorlab: `streamlit run app.py`."""

import pages
from core.ui.router import route


def main() -> None:
    route(pages.SECTIONS, pages.load)


if __name__ == "__main__":
    main()

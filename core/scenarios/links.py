"""Links as text."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from .fields import Link


def split_link(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The page's name and the settings, from a whole URL or just `coin?heads=7`."""
    parts = urlsplit(text.strip())
    page = parts.path.rstrip("/").rpartition("/")[2]
    return page, parse_qsl(parts.query, keep_blank_values=True)


def join_link(page: str, link: Link) -> str:
    return f"{page}?{urlencode(link, safe='/,:')}" if link else page

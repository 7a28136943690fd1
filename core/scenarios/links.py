"""Links as text."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from core.scenarios.fields import Link

_LONGEST_QUERY = 6_000
"""Servers and proxies refuse a long address. After `#?`, the settings are never sent to them."""


def split_link(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The page's name and the settings, from a whole URL or just `coin?heads=7`."""
    parts = urlsplit(text.strip())
    page = parts.path.rstrip("/").rpartition("/")[2]
    query = parts.fragment[1:] if parts.fragment.startswith("?") else parts.query
    return page, parse_qsl(query, keep_blank_values=True)


def join_link(page: str, link: Link) -> str:
    query = urlencode(link, safe="/,:")
    return f"{page}{'#' * (len(query) > _LONGEST_QUERY)}?{query}" if link else page

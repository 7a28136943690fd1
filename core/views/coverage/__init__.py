"""The views of the page `coverage`."""

"""The views of the page `die`."""

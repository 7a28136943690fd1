"""The views of the page `table`."""

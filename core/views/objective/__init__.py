"""The views of the page `objective`."""

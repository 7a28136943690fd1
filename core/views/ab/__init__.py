"""The views of the page `ab`."""

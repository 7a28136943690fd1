"""The views of the page `sampling`."""

"""The views of the page `elicit`."""

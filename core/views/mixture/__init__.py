"""The views of the page `mixture`."""

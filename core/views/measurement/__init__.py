"""What the measurement page has beyond the views that all conjugate models share."""

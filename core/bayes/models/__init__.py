"""Models, which own the update from a prior and data to a posterior."""

"""Fields, headline numbers and views that several pages use."""

"""What a link says: its fields, their limits, and how an edit changes it."""

"""Everything that the pages and the command line share."""

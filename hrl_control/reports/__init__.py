"""What a run did, from its bag or its folder: as tables, and as a page."""

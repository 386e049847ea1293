"""What all other packages share: the messages between the parts, settings, errors and files."""

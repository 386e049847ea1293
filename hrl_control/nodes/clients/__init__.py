"""What the command line asks of running nodes."""

"""The `hrl` command."""

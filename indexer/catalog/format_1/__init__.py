"""What an index of format 1 needs to be whole in today's format."""

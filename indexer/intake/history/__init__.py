"""What git knows of a submission: its commit, its other versions, and when its lines came."""

"""One small storage contract, with an embedded and a cluster implementation."""

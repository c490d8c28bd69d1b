"""The HTTP routes. `guard.py` has admitted a request before it reaches one."""

"""How each course platform names what it exports, and so who handed in what.

A student chooses everything after the platform's prefix, so each module reads a name from the left and stops there.
"""

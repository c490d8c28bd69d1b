"""People over several assignments: whose work is whose, who is close again and again, and one person's cases."""

"""What plagindex knows about each language. No other folder names one."""

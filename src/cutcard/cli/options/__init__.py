"""The options that commands share, and what they mean. Output flags are in `cli/output.py`."""

"""The game's things as people type and save them."""

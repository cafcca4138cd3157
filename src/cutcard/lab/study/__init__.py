"""Plowden and Libby's study: its players, its shuffles and its results."""

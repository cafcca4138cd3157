"""Sweeps: every combination of some rules, tables and counts, saved case by case."""

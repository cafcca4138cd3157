"""Exact analysis of any shoe: dealer odds, hand values, splits and charts.

docs/method.md explains the mathematics, and which module does each step.
"""

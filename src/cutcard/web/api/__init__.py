"""The JSON API: a router for each page."""

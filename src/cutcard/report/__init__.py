"""Results as people and programs read them: terminal tables, pictures, pages and JSON.

Each kind of result has a file or a folder. What they share is in `text`, `words`, `data`,
`long_table`, `figures` and `page`.
"""

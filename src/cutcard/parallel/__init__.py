"""Long work: its seeds and workers, on threads, any executor or a Dask cluster."""

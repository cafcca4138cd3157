"""Work in other processes: any executor, and a Dask cluster in particular."""

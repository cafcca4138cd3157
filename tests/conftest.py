"""Property tests draw the same examples on every run, and never fail for being slow."""

from hypothesis import HealthCheck, settings

settings.register_profile(
    "cutcard",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("cutcard")

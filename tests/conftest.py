import os

from hypothesis import settings

from sidelight.model import files

# Seeded, and with no deadline: a kernel's first call compiles it.
settings.register_profile("sidelight", derandomize=True, deadline=None, database=None)
settings.load_profile("sidelight")

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# So that a program run with a home folder of its own neither lacks the model nor downloads it.
os.environ.setdefault(
    "SIDELIGHT_MODEL", str(files.model_folder()) if files.model_folder().exists() else "none"
)

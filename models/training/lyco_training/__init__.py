"""Training, export and reference values for Lyco. The station itself never needs Python."""

import os

# ONNX Runtime sends telemetry unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

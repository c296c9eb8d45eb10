"""The parts of scripts/build_bundle.py that run inside its environment."""

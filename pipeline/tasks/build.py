"""The whole build."""

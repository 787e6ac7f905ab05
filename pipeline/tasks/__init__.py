"""The stages of a build, each a thin Luigi task."""
